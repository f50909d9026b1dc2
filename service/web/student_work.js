/* For staff: one student's work on an assignment, with their extension and adjusted score. */

import { routes } from "./routes.js";
import { callApi, encodeUrl, fetchJson, getStudentQuery } from "./api.js";
import {
  renderBreadcrumbs, renderButtonRow, renderField, renderForm, renderSubmitButton,
} from "./controls.js";
import { formatDateField, parseDeadlineField } from "./dates.js";
import { createElement, renderCard, renderPageHeader } from "../../judge/report/web/dom.js";
import { loadHistoryCard } from "./history.js";
import { renderRegradeButton } from "./live_class.js";
import { tr } from "../../judge/report/web/messages.js";
import { loadStudent } from "./roster.js";
import { createOutcome, renderAdjustmentNote, renderRules } from "./grade_status.js";
import { renderSubmitForm } from "./upload_form.js";

/** @typedef {import("./api.js").ViewContext} ViewContext */
/** @typedef {import("./api.js").Assignment} Assignment */

/**
 * A form that stores or withdraws an extension or an adjustment.
 * @param {ViewContext} view
 * @param {string} path
 * @param {{exists: boolean, readFields: () => object}} override `readFields` returns the PUT body.
 * @param {...import("../../judge/report/web/dom.js").Child} fields
 */
function renderOverrideForm(view, path, { exists, readFields }, ...fields) {
  const attributes = { class: "choice withdraw", formnovalidate: true };
  const withdraw = createElement("button", attributes, tr("web.withdraw", "Withdraw"));
  /** @param {HTMLElement | null} submitter */
  async function save(submitter) {
    const headers = { "Content-Type": "application/json" };
    if (submitter === withdraw) await callApi(path, { method: "DELETE" });
    else await callApi(path, { method: "PUT", headers, body: JSON.stringify(readFields()) });
    view.reload();
  }
  const buttons = renderButtonRow(renderSubmitButton(tr("web.save", "Save")), exists && withdraw);
  return renderForm(save, ...fields, buttons);
}

/**
 * @param {ViewContext} view
 * @param {string} path
 * @param {Assignment} assignment
 */
function renderExtensionCard(view, path, { attempts: limit, standing: gradeStatus }) {
  const title = tr("web.extension", "Extension");
  if (!gradeStatus.due && limit === null) {
    const text = tr("web.nothing-to-extend", "There is no deadline and no limit on attempts.");
    return renderCard(title, createElement("p", "muted", text));
  }
  const { due, attempts } = gradeStatus.extension || { due: null, attempts: 0 };
  const date = createElement("input", {
    type: "datetime-local",
    value: due ? formatDateField(due) : "",
  });
  const count = createElement("input", { type: "number", min: 0, value: attempts });
  const readFields = () => ({
    due: date.value ? parseDeadlineField(date.value) : null,
    attempts: Number(count.value),
  });
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const fields = createElement(
    "div",
    "fields",
    gradeStatus.due &&
      renderField(
        tr("web.new-due", "New deadline"),
        date,
        tr("web.in-zone", "Time zone: %s", zone),
      ),
    limit !== null && renderField(tr("web.extra-attempts", "Extra attempts"), count),
  );
  const override = { exists: Boolean(gradeStatus.extension), readFields };
  return renderCard(title, renderOverrideForm(view, `${path}/extension`, override, fields));
}

/**
 * @param {ViewContext} view
 * @param {string} path
 * @param {Assignment} assignment
 */
function renderAdjustmentCard(view, path, { standing: { adjustment } }) {
  const kind = createElement(
    "select",
    "",
    createElement("option", { value: "change" }, tr("web.add-points", "Add or take off")),
    createElement("option", { value: "score" }, tr("web.replace-score", "Replace the score")),
  );
  const amount = createElement("input", {
    type: "number",
    name: "points",
    step: "any",
    required: true,
  });
  const reason = createElement("input", { type: "text", name: "reason", required: true });
  if (adjustment) {
    kind.value = "score" in adjustment ? "score" : "change";
    amount.value = String("score" in adjustment ? adjustment.score : adjustment.change);
    reason.value = adjustment.reason;
  }
  const readFields = () => ({ [kind.value]: Number(amount.value), reason: reason.value });
  const form = renderOverrideForm(
    view,
    `${path}/adjustment`,
    { exists: Boolean(adjustment), readFields },
    createElement(
      "div",
      "fields",
      renderField(tr("web.adjustment-kind", "Change"), kind),
      renderField(tr("web.points", "Points"), amount),
    ),
    renderField(
      tr("web.reason", "Reason"),
      reason,
      tr("web.reason-hint", "The student sees this."),
    ),
  );
  return renderCard(tr("web.adjustment", "Adjust the score"), form);
}

/**
 * @param {ViewContext} view
 * @param {string} name Of the assignment.
 * @param {string} id Of the student.
 */
export async function loadWorkView(view, name, id) {
  /** @type {[import("./api.js").FullAssignment, import("./roster.js").RosterEntry]} */
  const [assignment, student] = await Promise.all([
    fetchJson(view, encodeUrl`assignments/${name}?` + getStudentQuery(id)),
    loadStudent(view, id),
  ]);
  const outcome = createOutcome(assignment);
  const submissions = await loadHistoryCard(view, assignment, id, outcome.show);
  const { attempts_used: used, attempts_left: left } = assignment.standing;
  const attempts =
    left === null
      ? tr("web.attempts-used", "%d {attempt|attempts} so far", used)
      : tr("web.attempts-of", "%d of %d {attempt|attempts} used", used, used + left);
  const linkAttributes = { class: "choice", href: routes.student(id) };
  const actions = renderButtonRow(
    createElement("a", linkAttributes, tr("web.other-assignments", "All assignments and link")),
    renderRegradeButton(name, id, view.reload),
  );
  const note = tr("web.staff-submission", "It is never late, and costs no attempt.");
  const form = renderSubmitForm(view, assignment, id, createElement("span", "muted small", note));
  const path = encodeUrl`assignments/${name}/students/${id}`;
  const override = [
    renderExtensionCard(view, path, assignment),
    renderAdjustmentCard(view, path, assignment),
  ];
  const work = [submissions, renderCard(tr("web.submit-for", "Submit for this student"), form)];
  return [
    renderBreadcrumbs(
      [routes.home, tr("web.assignments", "Assignments")],
      [routes.class(name), assignment.title],
    ),
    renderPageHeader(`${id} · ${attempts}`, student.name, outcome.root),
    createElement("div", "toolbar", renderRules(assignment), actions),
    renderAdjustmentNote(assignment.standing),
    createElement(
      "div",
      "columns even",
      createElement("div", "stack", ...work),
      createElement("div", "stack", ...override),
    ),
  ];
}
