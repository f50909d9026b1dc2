/* The types of the result record (see record_json.c), and formatters for its values. */

import { createElement } from "./dom.js";
import { formatMessage, tr } from "./messages.js";

/**
 * @typedef {{time_ms: number, memory_kib: number}} Limits
 *
 * @typedef {object} Problem
 * @property {string} title
 * @property {string} letters
 * @property {Limits} limits
 * @property {Record<string, string>} verdicts The label of each verdict, as a stored message.
 *
 * @typedef {import("./board.js").Layout & ReplayPaths} Replay
 * @typedef {object} ReplayPaths
 * @property {number[]} start
 * @property {string} [moves]
 * @property {boolean} [cut]
 * @property {number} [max_moves] Present if the path exceeds it.
 * @property {string} [solution]
 * @property {boolean} [shortest]
 * @property {boolean} [by_tile]
 * @property {string[]} [words]
 *
 * @typedef {object} Evidence
 * @property {string} [arguments]
 * @property {string} input
 * @property {string} output
 * @property {string} answer
 * @property {string} errors
 * @property {Replay} [replay]
 *
 * @typedef {object} Test
 * @property {string} name
 * @property {string} group
 * @property {string} verdict
 * @property {string} message
 * @property {string} [reason]
 * @property {number} [case]
 * @property {number} [move]
 * @property {number} cpu_ms
 * @property {number} memory_kib
 * @property {Evidence} [evidence]
 *
 * @typedef {object} Group
 * @property {string} name
 * @property {string} verdict
 * @property {number} score
 * @property {number} max_score
 * @property {boolean} hidden
 * @property {number} tests
 * @property {number} passed
 * @property {number} skipped
 *
 * @typedef {object} Outcome
 * @property {string} name
 * @property {string} [student_id]
 * @property {string} verdict
 * @property {string} handed_in
 * @property {string | null} language
 * @property {string} [entry]
 * @property {{score?: number, change?: number, reason: string}} [adjustment]
 * @property {number} score
 * @property {number} max_score
 */

/** @type {Record<string, string>} */
const NO_PROGRAM_LABELS = {
  nothing: tr("outcome.nothing", "nothing handed in"),
  "no-source": tr("outcome.no-source", "no source code"),
  "several-programs": tr("outcome.several-programs", "several programs"),
  refused: tr("outcome.refused", "files refused"),
  waiting: tr("outcome.waiting", "in the queue"),
};

/** @param {string} text */
export const capitalise = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {number} score */
export const formatScore = (score) => String(Math.round(score * 100) / 100);

/** @param {number} ms */
export const formatTime = (ms) => (ms < 1000 ? `${ms} ms` : `${formatScore(ms / 1000)} s`);

/** @param {number} kib */
export const formatMemory = (kib) => `${Math.round(kib / 102.4) / 10} MiB`;

/** @param {Limits} limits */
export const formatLimits = (limits) =>
  `${formatTime(limits.time_ms)}, ${formatMemory(limits.memory_kib)}`;

/**
 * After a judge error there is no grade, unless the teacher has set one.
 * @param {Outcome} outcome
 */
export function hasGrade({ verdict, adjustment }) {
  return verdict !== "JE" || Boolean(adjustment && "score" in adjustment);
}

/** @param {string} verdict */
export function getSeverity(verdict) {
  if (verdict === "AC") return "success";
  if (verdict === "JE") return "neutral";
  return ["TLE", "MLE", "OLE"].includes(verdict) ? "warning" : "error";
}

/**
 * @param {Problem} problem
 * @param {{verdict: string, handed_in?: string}} result A submission, a group or a test.
 */
export function formatOutcome(problem, { verdict, handed_in = "program" }) {
  return capitalise(NO_PROGRAM_LABELS[handed_in] || formatMessage(problem.verdicts, verdict));
}

/**
 * @param {Problem} problem
 * @param {{verdict: string, handed_in?: string}} result
 */
export function renderBadge(problem, result) {
  const severity =
    (result.handed_in || "") in NO_PROGRAM_LABELS ? "neutral" : getSeverity(result.verdict);
  return createElement("span", `badge ${severity}`, formatOutcome(problem, result));
}
