/* Labels for searches and heuristics, and number formatting. */

import { tr } from "../../judge/report/web/messages.js";

/**
 * @typedef {object} Method
 * @property {string} search
 * @property {string | null} heuristic
 * @property {number | null} weight
 */

/** @returns {Record<string, string>} */
const getSearchTitles = () => ({
  bfs: tr("lab.bfs", "Breadth-first search"),
  dfs: tr("lab.dfs", "Depth-first search"),
  ids: tr("lab.ids", "Iterative deepening"),
  bidirectional: tr("lab.bidirectional", "Bidirectional search"),
  greedy: tr("lab.greedy", "Greedy search"),
  astar: "A*",
  weighted: tr("lab.weighted", "Weighted A*"),
  idastar: "IDA*",
});

/** @returns {Record<string, string>} */
const getHeuristicTitles = () => ({
  zero: "h = 0",
  misplaced: tr("lab.misplaced", "misplaced tiles"),
  manhattan: tr("lab.manhattan", "Manhattan distance"),
  conflicts: tr("lab.conflicts", "linear conflicts"),
  patterns: tr("lab.patterns", "pattern databases"),
});

/** @param {Method} method */
export function formatMethod({ search, heuristic, weight }) {
  const title = getSearchTitles()[search] + (weight === null ? "" : ` (w = ${weight})`);
  return heuristic ? tr("lab.method", "%s, %s", title, getHeuristicTitles()[heuristic]) : title;
}

/**
 * Whether the search always finds a shortest path. Every heuristic of the lab is admissible.
 * @param {Method} method
 */
export function isAlwaysOptimal({ search, weight }) {
  return search !== "dfs" && search !== "greedy" && (weight === null || weight <= 1);
}

/**
 * Returns a dash if `value` is null.
 * @param {number | null} value
 * @param {number} maxDecimals
 * @param {number} minDecimals
 */
export function formatNumber(value, maxDecimals = 0, minDecimals = 0) {
  const digits = { maximumFractionDigits: maxDecimals, minimumFractionDigits: minDecimals };
  return value === null ? "–" : value.toLocaleString("en", digits);
}
