/* The page of `lab compare`. */

import "./lab.css";
import {
  createElement, readPageData, renderCard, renderPageHeader, showPage,
} from "../../judge/report/web/dom.js";
import { tr } from "../../judge/report/web/messages.js";
import { createTable } from "../../judge/report/web/table.js";
import { formatMethod, formatNumber, isAlwaysOptimal } from "./labels.js";
import { createPlot } from "./plot.js";

/**
 * @typedef {"generated" | "expanded" | "peak_frontier" | "time_ms"} Metric
 *
 * @typedef {object} Outcome
 * @property {string | null} board
 * @property {number} boards
 * @property {number | null} depth
 * @property {boolean} stopped
 * @property {string | null} limit
 * @property {number | null} length
 * @property {boolean | null} optimal
 * @property {number | null} branching_factor
 *
 * @typedef {import("./labels.js").Method & Outcome & Record<Metric, number>} ComparisonRow
 */

/** @returns {[Metric, string][]} */
const getMetrics = () => [
  ["generated", tr("lab.nodes-generated", "Nodes generated")],
  ["expanded", tr("lab.nodes-expanded", "Nodes expanded")],
  ["peak_frontier", tr("lab.peak-frontier", "Peak frontier")],
  ["time_ms", tr("lab.time", "Time (ms)")],
];

/**
 * Returns one series per method, with the mean of `metric` at each depth.
 * @param {ComparisonRow[]} rows
 * @param {Metric} metric
 */
function buildSeries(rows, metric) {
  return [...Map.groupBy(rows, formatMethod)].map(([title, methodRows]) => {
    const rowsWithDepth = methodRows.filter((row) => row.depth !== null);
    const points = [...Map.groupBy(rowsWithDepth, (row) => Number(row.depth))].map(
      ([depth, group]) => ({
        depth,
        value: group.reduce((sum, row) => sum + row[metric], 0) / group.length,
        stopped: group.some((row) => row.stopped),
      }),
    );
    return {
      title,
      optimal: isAlwaysOptimal(methodRows[0]),
      points: points.filter((point) => point.value > 0).sort((a, b) => a.depth - b.depth),
    };
  });
}

/** @param {ComparisonRow[]} rows */
function renderPlotCard(rows) {
  const plot = createPlot();
  const buttons = getMetrics().map(([metric, title]) => {
    const button = createElement("button", "choice", title);
    button.addEventListener("click", () => {
      for (const other of buttons) other.setAttribute("aria-pressed", String(other === button));
      plot.show(tr("lab.against-depth", "%s against depth", title), buildSeries(rows, metric));
    });
    return button;
  });
  buttons[0].click();
  const note = tr(
    "lab.plot-note",
    "Each grid line is ten times the one below, so a straight line grows exponentially. Point at a name to highlight its line, or press it to hide the line.",
  );
  return renderCard(
    tr("lab.plot-title", "Cost against depth"),
    createElement("p", "muted small", note),
    createElement("div", "stack", createElement("div", "choices", ...buttons), plot.root),
  );
}

/** @param {ComparisonRow} row */
function renderOutcomeBadge({ stopped, limit, optimal }) {
  if (stopped) {
    const reason =
      limit === "nodes"
        ? tr("lab.stopped-nodes", "stopped: nodes")
        : tr("lab.stopped-memory", "stopped: memory");
    return createElement("span", "badge warning", reason);
  }
  if (optimal === null) return tr("lab.unknown", "unknown");
  return optimal
    ? createElement("span", "badge success", tr("lab.yes", "yes"))
    : createElement("span", "badge error", tr("lab.no", "no"));
}

/**
 * For each board or depth, the rows that expanded the fewest nodes among the searches that always
 * find a shortest path.
 * @param {ComparisonRow[]} rows
 */
function findBestRows(rows) {
  return [...Map.groupBy(rows, (row) => row.board || row.depth).values()].flatMap((group) => {
    const finished = group.filter((row) => isAlwaysOptimal(row) && !row.stopped);
    const minExpanded = Math.min(...finished.map((row) => row.expanded));
    return group.length > 1 ? finished.filter((row) => row.expanded === minExpanded) : [];
  });
}

/**
 * @param {ComparisonRow} row
 * @param {boolean} best
 */
function renderMethodCell(row, best) {
  const caveat = tr("lab.not-optimal", "need not be optimal");
  return createElement(
    "span",
    "",
    formatMethod(row),
    " ",
    best && createElement("span", "badge success best", tr("lab.best", "best")),
    !isAlwaysOptimal(row) && createElement("span", "muted small caveat", caveat),
  );
}

/** @param {ComparisonRow[]} rows */
function renderTableCard(rows) {
  /** @typedef {import("../../judge/report/web/table.js").Column<ComparisonRow>} Column */
  /** @type {(title: string, name: Metric | "depth" | "length" | "branching_factor",
   *          maxDecimals?: number, minDecimals?: number) => Column} */
  const createNumberColumn = (title, name, maxDecimals, minDecimals) => ({
    title,
    className: `number ${name}`,
    cell: (row) => formatNumber(row[name], maxDecimals, minDecimals),
    key: (row) => row[name] ?? Number.MAX_VALUE,
  });
  const best = new Set(findBestRows(rows));
  /** @type {Column[]} */
  const columns = [
    {
      title: tr("lab.search", "Search"),
      cell: (row) => renderMethodCell(row, best.has(row)),
      key: formatMethod,
      className: "method",
    },
    createNumberColumn(tr("lab.depth", "Depth"), "depth"),
    createNumberColumn(tr("lab.length", "Length"), "length", 1),
    { title: tr("lab.optimal", "Optimal"), cell: renderOutcomeBadge },
    createNumberColumn(tr("lab.expanded", "Expanded"), "expanded"),
    createNumberColumn(tr("lab.generated", "Generated"), "generated"),
    createNumberColumn(tr("lab.frontier", "Frontier"), "peak_frontier"),
    createNumberColumn("b*", "branching_factor", 2, 2),
    createNumberColumn("ms", "time_ms", 2, 2),
  ];
  if (rows[0].board) {
    columns.splice(2, 0, { title: tr("lab.board", "Board"), cell: (row) => row.board });
  }
  const title = tr("lab.table-title", "All figures");
  const note = tr(
    "lab.table-note",
    "The best search expands the fewest nodes of those that always find a shortest path. b* is the effective branching factor: that of an even tree with as many nodes.",
  );
  return renderCard(
    title,
    createElement("p", "muted small", note),
    createTable(title, columns, rows).root,
  );
}

/** @param {ComparisonRow[]} rows */
function showComparison(rows) {
  const boardCount = new Set(rows.map((row) => row.board)).size;
  const context = rows[0].board
    ? tr("lab.given-boards", "%d given {board|boards}", boardCount)
    : tr("lab.means", "Means over %d {board|boards} of each depth", rows[0].boards);
  const title = tr("lab.compare-title", "Searches compared");
  document.title = title;
  showPage(renderPageHeader(context, title), renderPlotCard(rows), renderTableCard(rows));
}

showComparison(readPageData().rows);
