/* The types of the class page's data (see class_page.c), and helpers that its modules share. */

import { formatMessage, tr } from "../../judge/report/web/messages.js";
import { capitalise } from "../../judge/report/web/record.js";

/**
 * @typedef {object} Row
 * @property {string} page The link to the student's own page.
 * @property {number[]} scores By group.
 * @property {number | null} cpu_ms The maximum over all tests.
 * @property {string[]} mistakes Diagnoses, hints, reasons and verdicts.
 * @property {string} [source_hash]
 * @property {string} [structure_hash]
 * @property {string} [matched_by]
 * @property {boolean} [late]
 * @property {number} [original_score]
 *
 * @typedef {import("../../judge/report/web/record.js").Outcome & Row} Student
 * @typedef {import("../../judge/report/web/record.js").Test & {page?: string}} Example With its
 *   author's link.
 *
 * @typedef {object} ClassPage
 * @property {import("../../judge/report/web/record.js").Problem} problem
 * @property {Student[]} students
 * @property {{name: string, max_score: number}[]} groups
 * @property {Record<string, {ran: number, failed: number, hidden: boolean}>} tests
 * @property {Record<string, Example>} examples By mistake.
 * @property {string | null} [layout]
 * @property {{code: string, message: string}[]} [warnings]
 *
 * @typedef {object} ViewState The user's settings.
 * @property {boolean} [hideNames]
 * @property {boolean} [allMistakes]
 * @property {boolean} [allTests]
 * @property {string} [search]
 * @property {import("../../judge/report/web/table.js").Order} [order]
 */

/** @type {Record<string, string>} */
const MISTAKE_LABELS = {
  "illegal-move": tr("class.mistake-illegal-move", "Makes an illegal move"),
  "not-at-goal": tr("class.mistake-not-at-goal", "Does not reach the goal"),
  "not-shortest": tr("class.mistake-not-shortest", "Not a shortest path"),
  "not-first-shortest": tr("class.mistake-not-first-shortest", "Not the first shortest path"),
  "too-long": tr("class.mistake-too-long", "Too many moves"),
  "is-solvable": tr("class.mistake-is-solvable", "Calls a solvable board unsolvable"),
  "is-unsolvable": tr("class.mistake-is-unsolvable", "Misses an unsolvable board"),
  "wrong-count": tr("class.mistake-wrong-count", "Wrong number of moves"),
  "bad-format": tr("class.mistake-bad-format", "Output in the wrong format"),
  "no-output": tr("class.mistake-no-output", "No output"),
  "extra-output": tr("class.mistake-extra-output", "Output after the answer"),
  "conflicting-answers": tr(
    "class.mistake-conflicting-answers",
    "Prints two answers that disagree",
  ),
  "not-search-path": tr("class.mistake-not-search-path", "Not the path of the required search"),
  "wrong-expanded": tr("class.mistake-wrong-expanded", "Wrong number of boards expanded"),
  "tile-moves": tr("class.mistake-tile-moves", "Names the tile's move, not the blank's"),
  reversed: tr("class.mistake-reversed", "Prints the path backwards"),
  "goal-to-start": tr("class.mistake-goal-to-start", "Goes from the goal to the start"),
  "axes-swapped": tr("class.mistake-axes-swapped", "Swaps rows and columns"),
  "letter-case": tr("class.mistake-letter-case", "Letters in the wrong case"),
  "other-goal": tr("class.mistake-other-goal", "Solves for another goal"),
  "off-by-one": tr("class.mistake-off-by-one", "The count is off by one"),
  "count-for-path": tr("class.mistake-count-for-path", "Prints a count in place of a path"),
  "extra-text": tr("class.mistake-extra-text", "Extra text around the answer"),
  "unsolvable-boards": tr("class.mistake-unsolvable-boards", "Fails the unsolvable boards"),
  "solved-board": tr("class.mistake-solved-board", "Fails the solved board"),
  "blank-cell": tr("class.mistake-blank-cell", "Fails when the blank starts in one cell"),
  "longer-paths": tr("class.mistake-longer-paths", "Finds paths that are too long"),
  "deep-boards": tr("class.mistake-deep-boards", "Fails the deep boards"),
  "later-cases": tr("class.mistake-later-cases", "Fails cases after the first"),
  "ignores-input": tr("class.mistake-ignores-input", "Ignores the input"),
};

/**
 * @param {ClassPage} page
 * @param {string} mistake
 */
export function formatMistake({ problem }, mistake) {
  return MISTAKE_LABELS[mistake] || capitalise(formatMessage(problem.verdicts, mistake) || mistake);
}

/**
 * Removes case and accents, so that "jose" finds José. Unicode does not count the stroke of
 * letters such as ø and ł as an accent, so they are listed.
 * @param {string} text
 */
export function foldText(text) {
  /** @type {Record<string, string>} */
  const replacements = {
    ø: "o",
    ł: "l",
    đ: "d",
    ı: "i",
    ß: "ss",
    æ: "ae",
    œ: "oe",
    ς: "σ",
    "’": "'",
  };
  const letters = text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  return [...letters].map((letter) => replacements[letter] || letter).join("");
}

/**
 * The state is kept in history.state, so that it survives Back, a reload and a redraw.
 * @returns {ViewState}
 */
export function getViewState() {
  return history.state?.classPage ?? {};
}

/** @param {ViewState} changes */
export function updateViewState(changes) {
  history.replaceState({ ...history.state, classPage: { ...getViewState(), ...changes } }, "");
}
