/* Statistics of the class. They contain no student's name. */

import {
  createElement, renderCard, setChildren, setCssVariables,
} from "../../judge/report/web/dom.js";
import { formatMistake, getViewState, updateViewState } from "./class_data.js";
import { showExample } from "./example.js";
import { tr, trNodes } from "../../judge/report/web/messages.js";
import { formatScore } from "../../judge/report/web/record.js";

/** @typedef {import("./class_data.js").ClassPage} ClassPage */
/** @typedef {import("./class_data.js").Student} Student */

const BIN_COUNT = 10;
const MAX_RANKED = 8;

/**
 * Returns the students who submitted a program, except those with a judge error.
 * @param {ClassPage} page
 */
function getGradedStudents({ students }) {
  return students.filter((student) => student.handed_in === "program" && student.verdict !== "JE");
}

/** @param {ClassPage} page */
export function renderStatistics(page) {
  const { students } = page;
  const scores = getGradedStudents(page).map((student) => student.score);
  scores.sort((a, b) => a - b);
  const hasScores = scores.length > 0 && students[0].max_score > 0;
  const median = (scores[(scores.length - 1) >> 1] + scores[scores.length >> 1]) / 2;
  const mean = scores.reduce((sum, score) => sum + score, 0) / scores.length;
  /** @param {(student: Student) => boolean} predicate */
  const count = (predicate) => students.filter(predicate).length;
  const missingCount = count(({ handed_in }) => handed_in !== "program" && handed_in !== "waiting");
  const lateCount = count((student) => Boolean(student.late));
  const judgeErrorCount = count(
    ({ verdict, handed_in }) => verdict === "JE" && handed_in !== "waiting",
  );
  /**
   * @param {string} label
   * @param {string | number} value
   */
  const renderStatistic = (label, value) =>
    createElement(
      "div",
      "card",
      createElement("dt", "muted", label),
      createElement("dd", "", value),
    );
  return createElement(
    "dl",
    "statistics",
    renderStatistic(tr("class.students-title", "Students"), students.length),
    renderStatistic(
      tr("class.accepted", "Accepted"),
      count((student) => student.verdict === "AC"),
    ),
    hasScores && renderStatistic(tr("class.median", "Median score"), formatScore(median)),
    hasScores && renderStatistic(tr("class.mean", "Mean score"), formatScore(mean)),
    renderStatistic(tr("class.no-program", "No program"), missingCount),
    lateCount > 0 && renderStatistic(tr("class.late-count", "Late"), lateCount),
    judgeErrorCount > 0 &&
      renderStatistic(tr("class.to-judge-again", "To judge again"), judgeErrorCount),
  );
}

/**
 * Renders BIN_COUNT bins of scores, and one more for the maximum score.
 * @param {ClassPage} page
 */
export function renderHistogramCard(page) {
  const students = getGradedStudents(page);
  const maxScore = students.length && students[0].max_score;
  if (!maxScore) return null;
  const counts = Array(BIN_COUNT + 1).fill(0);
  // An adjustment can raise a score above the maximum.
  for (const { score } of students) {
    counts[Math.min(BIN_COUNT, Math.floor((BIN_COUNT * score) / maxScore + 1e-6))]++;
  }
  /** @param {number} bin */
  const formatBinStart = (bin) => formatScore((bin * maxScore) / BIN_COUNT);
  const columns = counts.map((count, bin) => {
    const range = [formatBinStart(bin), formatBinStart(bin + 1)];
    const label =
      bin < BIN_COUNT
        ? tr("class.band", "%s to under %s: %d {student|students}", ...range, count)
        : tr("class.full-marks", "Full marks: %d {student|students}", count);
    const column = createElement(
      "div",
      { role: "img", "aria-label": label, title: label },
      createElement("span", "", count || ""),
      createElement("span", bin < BIN_COUNT ? "column" : "column success"),
      createElement("span", "tick muted", formatBinStart(bin)),
    );
    return setCssVariables(column, { share: count / Math.max(...counts) });
  });
  const width = formatBinStart(1);
  const note = tr("class.bands", "%d {program|programs}, in bands of %s.", students.length, width);
  return renderCard(
    tr("class.scores", "Scores"),
    createElement("p", "muted small", note),
    createElement("div", "histogram", ...columns),
  );
}

/**
 * Renders `label`, and `count` of `total` as a number and a bar.
 * @param {import("../../judge/report/web/dom.js").Child} label
 * @param {number} count
 * @param {number} total
 */
function renderRankingRow(label, count, total) {
  const bar = setCssVariables(createElement("span", "meter"), { share: count / total });
  const share = trNodes("class.count-of", "%s of %d", createElement("strong", "", count), total);
  const value = createElement("span", "number muted", ...share);
  return createElement("li", "", createElement("span", "", label), value, bar);
}

/**
 * Renders the first MAX_RANKED `rows`, and a button that shows all of them.
 * @param {HTMLElement[]} rows
 * @param {string} className
 * @param {"allMistakes" | "allTests"} stateKey
 */
function renderRanking(rows, className, stateKey) {
  const more = createElement("button", `link small more-${className}`);
  const update = () => {
    const all = Boolean(getViewState()[stateKey]);
    rows.forEach((row, index) => (row.hidden = !all && index >= MAX_RANKED));
    more.setAttribute("aria-expanded", `${all}`);
    const fewer = tr("class.show-fewer", "Show fewer");
    setChildren(more, all ? fewer : tr("class.show-all", "Show all %d", rows.length));
  };
  more.addEventListener("click", () => {
    updateViewState({ [stateKey]: !getViewState()[stateKey] });
    update();
  });
  update();
  return [createElement("ol", `ranking ${className}`, ...rows), rows.length > MAX_RANKED && more];
}

/**
 * @param {ClassPage} page
 * @param {string} mistake
 */
function renderMistakeLabel(page, mistake) {
  const label = formatMistake(page, mistake);
  if (!(mistake in page.examples)) return label;
  const button = createElement("button", "link", label);
  button.addEventListener("click", () => showExample(page, mistake));
  return button;
}

/** @param {ClassPage} page */
export function renderMistakesCard(page) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const mistake of page.students.flatMap((student) => student.mistakes)) {
    counts.set(mistake, (counts.get(mistake) || 0) + 1);
  }
  if (!counts.size) return null;
  const programCount = page.students.filter((student) => student.handed_in === "program").length;
  const rows = [...counts]
    .sort((a, b) => b[1] - a[1])
    .map(([mistake, count]) =>
      renderRankingRow(renderMistakeLabel(page, mistake), count, programCount),
    );
  return renderCard(
    tr("class.mistakes", "Most common mistakes"),
    createElement("p", "muted small", tr("class.mistakes-note", "Click one for an example.")),
    ...renderRanking(rows, "mistakes", "allMistakes"),
  );
}

/** @param {ClassPage} page */
export function renderHardestCard(page) {
  const failed = Object.entries(page.tests).filter(([, testCounts]) => testCounts.failed);
  if (!failed.length) return null;
  failed.sort((a, b) => b[1].failed - a[1].failed);
  const hidden = ` · ${tr("submission.hidden", "hidden")}`;
  const rows = failed.map(([name, testCounts]) => {
    const label = createElement(
      "span",
      "",
      name,
      testCounts.hidden && createElement("span", "muted", hidden),
    );
    return renderRankingRow(label, testCounts.failed, testCounts.ran);
  });
  return renderCard(
    tr("class.hardest", "Hardest tests"),
    createElement(
      "p",
      "muted small",
      tr("class.hardest-note", "Programs that failed, of those run."),
    ),
    ...renderRanking(rows, "hardest", "allTests"),
  );
}
