/* Renders a student's grade status: deadlines, attempts and score. */

import { renderCallout } from "./controls.js";
import { DAY_MS, formatDeadline, getMsUntil, renderCountdown } from "./dates.js";
import { createElement, setChildren } from "../../judge/report/web/dom.js";
import { tr } from "../../judge/report/web/messages.js";
import { formatScore } from "../../judge/report/web/record.js";

/** @typedef {import("./api.js").Assignment} Assignment */

/** @param {Assignment} assignment */
export function renderStateBadge({ state, standing: { due } }) {
  if (state === "upcoming") {
    return createElement("span", "badge neutral", tr("web.upcoming", "Not open yet"));
  }
  if (state === "closed") return createElement("span", "badge neutral", tr("web.closed", "Closed"));
  if (state === "late")
    return createElement("span", "badge warning", tr("web.late", "Late work only"));
  if (!due) return createElement("span", "badge success", tr("web.open", "Open"));
  return createElement(
    "span",
    getMsUntil(due) < DAY_MS ? "badge warning" : "badge success",
    renderCountdown(due),
  );
}

/** @param {Assignment} assignment */
export function describeDeadline({ state, opens, standing: { due, closes } }) {
  if (state === "upcoming" && opens) return tr("web.opens-at", "Opens %s", formatDeadline(opens));
  if (state === "late" && closes) {
    return tr("web.late-until", "Late work is taken until %s", formatDeadline(closes));
  }
  return due ? tr("web.due-at", "Due %s", formatDeadline(due)) : tr("web.no-due", "No deadline");
}

/** @param {Assignment} assignment */
export function describeAttempts({ standing: { attempts_left: left, attempts_used: used } }) {
  if (left !== null) return tr("web.attempts-left", "%d {attempt|attempts} left", left);
  return used
    ? tr("web.attempts-used", "%d {attempt|attempts} so far", used)
    : tr("web.attempts-unlimited", "Submit as often as you like");
}

/** @param {Assignment} assignment */
export function renderGrade({ max_score, standing: { score } }) {
  if (!max_score) return null;
  const scoreNode = createElement("strong", "", score === null ? "–" : formatScore(score));
  const maxScoreNode = createElement("span", "muted", ` / ${formatScore(max_score)}`);
  return createElement("span", "points", scoreNode, maxScoreNode);
}

/**
 * The state and the score for the top of a view. It is empty until `show` is called.
 * @param {Assignment} assignment
 */
export function createOutcome(assignment) {
  const root = createElement("div", "outcome");
  /** @param {import("./api.js").GradeStatus} gradeStatus */
  const show = (gradeStatus) =>
    setChildren(
      root,
      renderStateBadge(assignment),
      renderGrade({ ...assignment, standing: gradeStatus }),
    );
  return { root, show };
}

/** @param {Assignment} assignment */
function describeLateRule({ penalty_per_day: penalty, standing: { due, closes } }) {
  if (!due || closes === due) return "";
  const sentences = [
    closes && tr("web.late-rule", "Late work is taken until %s.", formatDeadline(closes)),
    penalty > 0 && tr("web.late-cost", "Each day or part of a day late costs %s%%.", penalty),
  ];
  return sentences.filter(Boolean).join(" ");
}

/**
 * Renders the deadline and scoring rules that apply to this student.
 * @param {Assignment} assignment
 */
export function renderRules(assignment) {
  const { counts, own_boards, standing: gradeStatus } = assignment;
  const lines = [
    gradeStatus.due
      ? tr("web.due-rule", "Due %s.", formatDeadline(gradeStatus.due))
      : tr("web.no-due-rule", "There is no deadline."),
    gradeStatus.extension && tr("web.extended", "This includes an extension."),
    describeLateRule(assignment),
    counts === "best"
      ? tr("web.best-counts", "The best submission counts.")
      : tr("web.last-counts", "The last submission counts."),
    own_boards && tr("web.own-boards", "Each student gets boards of their own."),
  ];
  return createElement("p", "muted", lines.filter(Boolean).join(" "));
}

/** @param {import("./api.js").GradeStatus} gradeStatus */
export function renderAdjustmentNote({ adjustment }) {
  if (!adjustment) return null;
  const { score, change = 0, reason } = adjustment;
  const signed = (change > 0 ? "+" : "") + formatScore(change);
  return renderCallout(
    "warning",
    score === undefined
      ? tr("web.score-changed", "The teacher changed the score by %s: %s", signed, reason)
      : tr("web.score-set", "The teacher set the score to %s: %s", formatScore(score), reason),
  );
}

export function renderNoWorkerNote() {
  const text = tr(
    "web.no-worker-yet",
    "No grading machine is available now. You can still submit: your work is kept with its time of arrival, and graded later.",
  );
  return renderCallout("warning", text);
}
