/* A student's view of one submission. */

import { createElement, renderCard, renderPageHeader, setChildren } from "./dom.js";
import { renderExcerpt, renderFailure } from "./failure.js";
import { renderMessage } from "./message_view.js";
import { formatMessage, tr } from "./messages.js";
import {
  formatLimits, formatMemory, formatOutcome, formatScore, formatTime, getSeverity, hasGrade,
  renderBadge,
} from "./record.js";
import { createTable } from "./table.js";

/** @typedef {import("./record.js").Test} Test */
/** @typedef {import("./record.js").Group} Group */

/**
 * @typedef {object} Details
 * @property {string} message
 * @property {string} [lenient]
 * @property {{kind: string, message: string, commands?: string[]}} [diagnosis]
 * @property {import("./record.js").Limits} limits
 * @property {Group[]} groups
 * @property {Test[]} tests
 *
 * @typedef {object} SubmissionPage
 * @property {import("./record.js").Problem} problem
 * @property {import("./record.js").Outcome & Details} submission
 * @property {{message: string}[]} [notes] On hidden groups and tests that were not run.
 */

/** @param {{score: number, max_score: number}} scored */
function renderScore({ score, max_score }) {
  const max = createElement("span", "muted", ` / ${formatScore(max_score)}`);
  return createElement("span", "points", createElement("strong", "", formatScore(score)), max);
}

/** @param {SubmissionPage} page */
function renderSubmissionHeader({ problem, submission }) {
  const { name, student_id, language, entry, limits, max_score } = submission;
  const context = [problem.title, entry, language, language && formatLimits(limits)];
  const score = max_score > 0 && hasGrade(submission) && renderScore(submission);
  const outcome = createElement("div", "outcome", renderBadge(problem, submission), score);
  const title = student_id ? `${name} (${student_id})` : name;
  return renderPageHeader(context.filter(Boolean).join(" · "), title, outcome);
}

/** @param {SubmissionPage} page */
function renderDiagnosisCard({ submission: { diagnosis } }) {
  if (!diagnosis) return null;
  const commands = (diagnosis.commands || []).map((line) => createElement("pre", "command", line));
  const message = createElement("p", "callout warning diagnosis", formatMessage(diagnosis));
  return renderCard(tr("submission.diagnosis", "Diagnosis"), message, ...commands);
}

/**
 * Renders a judge error, a missing program or a compile error. Returns null otherwise.
 * @param {SubmissionPage} page
 */
function renderMessageCard({ submission }) {
  const { verdict, handed_in } = submission;
  const message = formatMessage(submission);
  if (verdict === "JE") {
    const advice = tr(
      "submission.not-a-grade",
      "This is not a grade. Ask for the program to be judged again.",
    );
    const cause = message && renderExcerpt(tr("submission.cause", "The cause"), message);
    const title = tr("submission.judge-failed", "The judge failed");
    return renderCard(title, !hasGrade(submission) && createElement("p", "", advice), cause);
  }
  if (handed_in !== "program") {
    return renderCard(
      tr("submission.no-program", "No program to judge"),
      createElement("p", "", message),
    );
  }
  if (verdict !== "CE") return null;
  const messages = renderExcerpt(tr("submission.compiler-messages", "Compiler messages"), message);
  return renderCard(tr("submission.not-compiled", "The program did not compile"), messages);
}

/**
 * Renders the first failure of each group as tabs.
 * @param {SubmissionPage} page
 */
function renderFailuresCard({ problem, submission }) {
  const failures = submission.tests.filter((test) => test.evidence);
  if (!failures.length) return null;
  const panel = createElement("div");
  const buttons = failures.map((test) => createElement("button", "choice", test.name));

  /** @param {number} selectedIndex */
  function selectFailure(selectedIndex) {
    buttons.forEach((button, index) =>
      button.setAttribute("aria-pressed", `${index === selectedIndex}`),
    );
    setChildren(panel, renderFailure(problem, failures[selectedIndex], "student"));
  }

  buttons.forEach((button, index) => button.addEventListener("click", () => selectFailure(index)));
  selectFailure(0);
  const groupLabel = tr("submission.first-failures", "The first failure in each group");
  const label = { role: "group", "aria-label": groupLabel };
  const choices =
    failures.length > 1 && createElement("div", { class: "choices", ...label }, ...buttons);
  const heading = createElement("h2", "", tr("submission.what-went-wrong", "What went wrong"));
  const toolbar = createElement("div", "toolbar", heading, choices);
  return createElement("section", "card", toolbar, panel);
}

/**
 * @param {import("./record.js").Problem} problem
 * @param {Group} group
 * @param {Test[]} tests
 */
function renderTestTable(problem, group, tests) {
  /** @type {import("./table.js").Column<Test>[]} */
  const columns = [
    { title: tr("column.test", "Test"), cell: (test) => test.name },
    { title: tr("column.verdict", "Verdict"), cell: (test) => renderBadge(problem, test) },
    {
      title: tr("column.time", "Time"),
      cell: (test) => formatTime(test.cpu_ms),
      className: "number",
    },
    {
      title: tr("column.memory", "Memory"),
      cell: (test) => formatMemory(test.memory_kib),
      className: "number",
    },
    {
      title: tr("column.message", "Message"),
      cell: (test) =>
        test.message && createElement("span", "", ...renderMessage(formatMessage(test))),
      className: "prose",
    },
  ];
  return createTable(group.name, group.hidden ? columns.slice(0, 2) : columns, tests).root;
}

/**
 * @param {SubmissionPage} page
 * @param {Group} group
 */
function renderGroup({ problem, submission }, group) {
  const tests = submission.tests.filter((test) => test.group === group.name);
  const dots = tests.map((test) => {
    const title = `${test.name}: ${formatOutcome(problem, test)}`;
    return createElement("span", { class: `dot ${getSeverity(test.verdict)}`, title });
  });
  const metadata = [
    tr("submission.passed", "%d of %d {test|tests} passed", group.passed, group.tests),
    group.skipped && tr("submission.not-run", "%d not run", group.skipped),
    group.hidden && tr("submission.hidden", "hidden"),
  ];
  const note = createElement("span", "muted small", metadata.filter(Boolean).join(" · "));
  const summary = createElement(
    "summary",
    "",
    createElement("span", "group-name", createElement("strong", "", group.name), note),
    createElement("span", { class: "dots", "aria-hidden": "true" }, ...dots),
    createElement("span", "group-verdict", tests.length > 0 && renderBadge(problem, group)),
    group.max_score > 0 ? renderScore(group) : createElement("span", "points muted", "–"),
  );
  const hiddenNote = tr("submission.hidden-note", "A hidden group shows only verdicts.");
  const hidden = group.hidden && createElement("p", "muted", hiddenNote);
  return createElement("details", "group", summary, hidden, renderTestTable(problem, group, tests));
}

/** @param {SubmissionPage} page */
function renderLenientNote({ submission }) {
  const note = formatMessage(submission, "lenient");
  return (
    note &&
    createElement("p", "callout warning", tr("report.lenient", "Compiled leniently: %s", note))
  );
}

/** @param {SubmissionPage} page */
function renderScoreNote({ submission }) {
  const note = formatMessage(submission, "score_note");
  return note && createElement("p", "callout warning", note);
}

/** @param {SubmissionPage} page */
function renderNotesCard({ notes = [] }) {
  if (!notes.length) return null;
  const paragraphs = notes.map((note) =>
    createElement("p", "callout warning note", formatMessage(note)),
  );
  return renderCard(tr("submission.notes", "About this result"), ...paragraphs);
}

/**
 * Returns the page's top-level nodes.
 * @param {SubmissionPage} page From submission_page_to_json.
 */
export function renderSubmission(page) {
  const { tests, groups } = page.submission;
  return [
    renderSubmissionHeader(page),
    renderDiagnosisCard(page),
    renderScoreNote(page),
    renderLenientNote(page),
    renderMessageCard(page),
    renderFailuresCard(page),
    renderNotesCard(page),
    tests.length > 0 &&
      renderCard(
        tr("submission.tests", "Tests"),
        ...groups.map((group) => renderGroup(page, group)),
      ),
  ];
}
