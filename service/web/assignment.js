/* The list of assignments, and the page of one. */

import { routes } from "./routes.js";
import { encodeUrl, fetchJson } from "./api.js";
import { renderBreadcrumbs, renderCallout } from "./controls.js";
import {
  createElement, renderCard, renderPageHeader, setCssVariables,
} from "../../judge/report/web/dom.js";
import { loadHistoryCard } from "./history.js";
import { tr } from "../../judge/report/web/messages.js";
import { formatLimits } from "../../judge/report/web/record.js";
import {
  createOutcome, describeAttempts, describeDeadline, renderAdjustmentNote, renderGrade,
  renderNoWorkerNote, renderRules, renderStateBadge,
} from "./grade_status.js";
import { renderStatementCard } from "./statement.js";
import { renderStatusWarnings } from "./status.js";
import { renderSubmitForm } from "./upload_form.js";

/** @typedef {import("./api.js").ViewContext} ViewContext */
/** @typedef {import("./api.js").Assignment} Assignment */

/** @param {Assignment} assignment */
function renderProgress(assignment) {
  const { state, max_score, standing: gradeStatus } = assignment;
  const share = max_score ? Math.min(1, (gradeStatus.score || 0) / max_score) : 0;
  const attempts = createElement(
    "span",
    "muted small",
    state !== "closed" && describeAttempts(assignment),
  );
  return [
    createElement("div", "toolbar outcome", attempts, renderGrade(assignment)),
    max_score > 0 &&
      setCssVariables(createElement("div", share < 1 ? "meter" : "meter full"), { share }),
  ];
}

/**
 * @param {Assignment} assignment
 * @param {string} href
 * @param {import("../../judge/report/web/dom.js").Child[]} footer
 */
function renderAssignmentCard(assignment, href, footer) {
  const name = createElement("span", "muted small", assignment.name);
  return createElement(
    "a",
    { class: "card assignment", href },
    createElement("div", "toolbar", name, renderStateBadge(assignment)),
    createElement("h2", "", assignment.title),
    createElement("p", "muted small deadline", describeDeadline(assignment)),
    ...footer,
  );
}

/**
 * Closed assignments come last.
 * @param {Assignment[]} assignments
 * @param {(name: string) => string} getHref
 * @param {boolean} withProgress
 */
export function renderAssignmentList(assignments, getHref, withProgress) {
  const none = tr("web.no-assignments", "No assignment is open yet.");
  if (!assignments.length) return renderCallout("neutral", none);
  const closed = assignments.filter(({ state }) => state === "closed");
  const current = assignments.filter(({ state }) => state !== "closed");
  const cards = [...current, ...closed].map((assignment) =>
    renderAssignmentCard(
      assignment,
      getHref(assignment.name),
      withProgress ? renderProgress(assignment) : [],
    ),
  );
  return createElement("div", "assignments", ...cards);
}

/** @param {ViewContext} view */
export async function loadHomeView(view) {
  const isStaff = view.me.role === "staff";
  const [{ assignments }, status] = await Promise.all([
    fetchJson(view, "assignments"),
    isStaff && fetchJson(view, "status"),
  ]);
  return [
    createElement("h1", "", tr("web.assignments", "Assignments")),
    ...(isStaff ? renderStatusWarnings(status) : []),
    renderAssignmentList(assignments, isStaff ? routes.class : routes.assignment, !isStaff),
  ];
}

/**
 * Returns the reason for which a student cannot submit, or "".
 * @param {Assignment} assignment
 */
export function getSubmitError({ state, standing: gradeStatus }) {
  if (state === "closed") return tr("web.is-closed", "This assignment is closed.");
  return gradeStatus.attempts_left === 0 ? tr("web.no-attempts", "You have no attempts left.") : "";
}

/**
 * @param {ViewContext} view
 * @param {import("./api.js").FullAssignment} assignment
 */
function renderSubmitCard(view, assignment) {
  const isStaff = view.me.role === "staff";
  const title = tr("web.hand-in", "Hand in your program");
  const submitError = !isStaff && getSubmitError(assignment);
  if (submitError) return renderCard(title, renderCallout("neutral", submitError));
  const late = tr("web.will-be-late", "The deadline has passed, so this will be marked as late.");
  const note = isStaff
    ? tr("web.trial", "It goes into no gradebook.")
    : describeAttempts(assignment);
  const contents = createElement(
    "div",
    "stack",
    assignment.no_worker && renderNoWorkerNote(),
    !isStaff && assignment.state === "late" && renderCallout("warning", late),
    renderSubmitForm(view, assignment, "", createElement("span", "muted small", note)),
  );
  return renderCard(title, contents);
}

/**
 * @param {ViewContext} view
 * @param {string} name
 */
export async function loadAssignmentView(view, name) {
  /** @type {import("./api.js").FullAssignment} */
  const assignment = await fetchJson(view, encodeUrl`assignments/${name}`);
  const outcome = createOutcome(assignment);
  const submissions = await loadHistoryCard(view, assignment, "", outcome.show);
  const work = createElement("div", "stack work", renderSubmitCard(view, assignment), submissions);
  const statement = renderStatementCard(assignment);
  // In one column, the statement comes first until the student has begun to submit.
  const parts = assignment.standing.attempts_used ? [work, statement] : [statement, work];
  const context = `${name} · ${formatLimits(assignment.problem.limits)}`;
  return [
    renderBreadcrumbs(
      [routes.home, tr("web.assignments", "Assignments")],
      view.me.role === "staff" && [routes.class(name), tr("web.class", "The class")],
    ),
    renderPageHeader(context, assignment.title, outcome.root),
    renderRules(assignment),
    renderAdjustmentNote(assignment.standing),
    createElement("div", "columns", ...parts),
  ];
}
