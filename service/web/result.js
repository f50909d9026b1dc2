/* One submission: its position in the queue, then its verdict; and its sources. */

import { routes } from "./routes.js";
import { encodeUrl, fetchBody, fetchJson, getApiUrl, getStudentQuery, poll } from "./api.js";
import { getSubmitError } from "./assignment.js";
import {
  formatBytes, formatError, renderBreadcrumbs, renderButton, renderButtonRow, renderCallout,
  renderCopyButton,
} from "./controls.js";
import { formatDate } from "./dates.js";
import {
  createElement, renderCard, renderPageHeader, setChildren,
} from "../../judge/report/web/dom.js";
import { renderSubmissionTags } from "./history.js";
import { tr } from "../../judge/report/web/messages.js";
import { renderSubmission } from "../../judge/report/web/submission_view.js";
import { getDraftKey, saveDraft } from "./upload_form.js";

/** @typedef {import("./api.js").ViewContext} ViewContext */
/** @typedef {import("./api.js").Submission} Submission */

const MAX_NUMBERED_LINES = 5000;

/**
 * A long poll returns early only with the result. So its timeout is short near the head of the
 * queue, where the position changes visibly, and long at the tail, where many clients poll.
 * @param {Submission} submission
 */
function getWaitSeconds({ position, no_worker }) {
  if (position === null) return 10;
  return no_worker ? 5 : Math.min(25, 1 + Math.floor(position / 4));
}

/** @param {Submission} submission */
function formatProgress({ position, no_worker }) {
  if (no_worker) return tr("web.no-worker", "No grading machine can run this now");
  if (position === null) return tr("web.being-graded", "Running the tests…");
  return position === 1
    ? tr("web.next-in-queue", "Next in the queue")
    : tr("web.place-in-queue", "Number %d in the queue", position);
}

/** @param {Submission} submission */
function renderProgressCard(submission) {
  const advice = submission.no_worker
    ? tr(
        "web.no-worker-advice",
        "Your work is kept with its time of arrival, and will be graded when a machine is back. Do not send it again. If this lasts, tell your teacher.",
      )
    : tr("web.waiting-advice", "Your work is saved. The result will appear here by itself.");
  const tiles = [1, 2, 3].map(() => createElement("span"));
  return createElement(
    "section",
    submission.no_worker ? "card progress stalled" : "card progress",
    createElement("div", { class: "sliding", "aria-hidden": "true" }, ...tiles),
    createElement("h2", "", formatProgress(submission)),
    createElement("p", "muted", advice),
  );
}

/** @param {string} text */
function renderNumberedLines(text) {
  const lines = text.replace(/\r?\n$/, "").split(/\r?\n/);
  const remaining = lines.splice(MAX_NUMBERED_LINES);
  const numbered = lines.map((line) => createElement("span", "", `${line}\n`));
  return createElement("pre", { class: "source", tabindex: 0 }, ...numbered, remaining.join("\n"));
}

/**
 * Renders a <details> element that fetches `file` when it is first opened.
 * @param {Submission} submission
 * @param {import("./api.js").SourceFile} file
 * @param {((code: string) => void) | null} onEdit
 */
function renderSourceFile({ id, files }, { number, name, size }, onEdit) {
  const url = getApiUrl(`submissions/${id}/files/${number}`);
  const length = createElement("span", "muted small", ` ${formatBytes(size)}`);
  const contents = createElement("div");
  const summary = createElement("summary", "", createElement("code", "", name), length);
  const details = createElement("details", "source-file", summary, contents);

  async function show() {
    const code = await (await fetchBody(url)).text();
    const block = renderNumberedLines(code);
    const download = { class: "small", href: `${url}?raw=1`, download: name };
    const editLabel = tr("web.edit", "Edit and submit again");
    const actions = renderButtonRow(
      renderCopyButton(block, code),
      createElement("a", download, tr("web.download", "Download")),
      onEdit && renderButton("link small edit", editLabel, () => onEdit(code)),
    );
    setChildren(contents, actions, block);
  }

  details.addEventListener("toggle", () => {
    if (!details.open || contents.querySelector("pre")) return;
    show().catch((error) => setChildren(contents, renderCallout("error", formatError(error))));
  });
  details.open = files.length === 1;
  return details;
}

/**
 * @param {ViewContext} view
 * @param {Submission} submission
 * @param {boolean} canSubmit
 */
function renderSourcesCard(view, submission, canSubmit) {
  const { assignment, files } = submission;
  /** @param {string} code */
  function edit(code) {
    saveDraft(getDraftKey(view.me, assignment, ""), { name: files[0].name, code });
    location.hash = routes.assignment(assignment);
  }
  const onEdit = canSubmit && files.length === 1 ? edit : null;
  const parts = files.map((file) => renderSourceFile(submission, file, onEdit));
  return renderCard(tr("web.sources", "Source code"), ...parts);
}

/**
 * Renders the result as in the HTML report, or the progress if there is no result yet.
 * @param {Submission} submission
 * @param {string} context
 * @param {Node | false} resubmitLink A link to the next attempt.
 */
function renderResult(submission, context, resubmitLink) {
  const { id, state, result, problem, notes, submitted_at } = submission;
  const name = tr("web.submission-number", "Submission %s", String(id));
  const timestamp = createElement("span", "muted", formatDate(submitted_at, { second: "2-digit" }));
  const labels = createElement("span", "labels", timestamp, ...renderSubmissionTags(submission));
  const metadata = createElement("div", "toolbar", labels, result && resubmitLink);
  if (!result) return [renderPageHeader(context, name), metadata, renderProgressCard(submission)];
  const [header, ...remaining] = renderSubmission({
    problem: { ...problem, title: context },
    submission: { ...result, name, student_id: undefined },
    notes,
  });
  const regradeNotice = tr(
    "web.regrading",
    "This is being graded again. The earlier result is shown.",
  );
  return [
    header,
    metadata,
    state !== "done" && renderCallout("warning", regradeNotice),
    ...remaining,
  ];
}

/**
 * Returns the author if the user is staff, or undefined for a submission of staff or of Jobe.
 * @param {ViewContext} view
 * @param {Submission} submission
 * @returns {Promise<{id: string, name: string} | undefined>}
 */
async function loadAuthor(view, { student }) {
  if (view.me.role !== "staff" || /^(staff|jobe):/.test(student)) return undefined;
  /** @type {{students: {id: string, name: string}[]}} */
  const { students } = await fetchJson(view, "students");
  if (!students.length) return { id: student, name: student };
  return students.find(({ id }) => id === student);
}

/**
 * @param {ViewContext} view
 * @param {string} id
 */
export async function loadSubmissionView(view, id) {
  /** @type {Submission} */
  let submission = await fetchJson(view, encodeUrl`submissions/${id}`);
  const name = submission.assignment;
  const author = await loadAuthor(view, submission);
  const query = getStudentQuery(author?.id ?? "");
  /** @type {import("./api.js").Assignment} */
  const assignment = await fetchJson(view, encodeUrl`assignments/${name}?` + query);
  const canSubmit = !author && (view.me.role === "staff" || !getSubmitError(assignment));
  const link = { class: "primary", href: routes.assignment(name) };
  const resubmitLink =
    canSubmit && createElement("a", link, tr("web.submit-again", "Submit again"));
  const context = author ? `${author.name} · ${assignment.title}` : assignment.title;
  const contents = createElement("div", "stack");
  const announcement = createElement("p", { class: "visually-hidden", role: "status" });
  let renderedKey = "";

  /**
   * Skips unchanged contents, since a redraw restarts the animation and any replay.
   * @param {Submission} update
   */
  function draw(update) {
    submission = update;
    const { state, result } = submission;
    const key = result ? JSON.stringify([state === "done", result]) : formatProgress(submission);
    if (key === renderedKey) return;
    renderedKey = key;
    setChildren(contents, ...renderResult(submission, context, resubmitLink));
    const headline = contents.querySelector(".outcome .badge, .progress h2");
    setChildren(announcement, headline?.textContent);
  }

  draw(submission);
  poll(view, async () => {
    if (submission.state === "done") return false;
    draw(await fetchJson(view, encodeUrl`submissions/${id}?wait=${getWaitSeconds(submission)}`));
    return true;
  });
  return [
    renderBreadcrumbs(
      [routes.home, tr("web.assignments", "Assignments")],
      [author ? routes.class(name) : routes.assignment(name), assignment.title],
      author ? [routes.work(name, author.id), author.name] : false,
    ),
    contents,
    renderSourcesCard(view, submission, canSubmit),
    announcement,
  ];
}
