/* One student's submissions to an assignment. */

import { routes } from "./routes.js";
import { encodeUrl, fetchJson, getStudentQuery, poll } from "./api.js";
import { redraw, renderForm } from "./controls.js";
import { formatDate } from "./dates.js";
import { createElement, renderCard } from "../../judge/report/web/dom.js";
import { tr } from "../../judge/report/web/messages.js";
import { formatScore, renderBadge } from "../../judge/report/web/record.js";

/** @typedef {import("./api.js").Summary} Summary */
/** @typedef {import("./api.js").GradeStatus} GradeStatus */
/** @typedef {{submissions: Summary[], more: boolean, standing: GradeStatus}} Page */

const HISTORY_PAGE_SIZE = 10;
/** The API's maximum for `limit`. */
const HISTORY_LIMIT = 1000;
const HISTORY_WAIT_SECONDS = 25;

/**
 * Renders the tags that follow a submission's verdict.
 * @param {Summary} submission
 */
export function renderSubmissionTags({ counts, days_late, by_staff, outdated }) {
  const late = tr("web.days-late", "%d {day|days} late", days_late);
  return [
    counts && createElement("span", "tag counts", tr("web.counts", "Counts")),
    days_late > 0 && createElement("span", "tag", late),
    by_staff && createElement("span", "tag", tr("web.by-staff", "Sent by staff")),
    outdated &&
      createElement("span", "tag", tr("web.outdated", "Graded before the problem changed")),
  ];
}

/**
 * @param {import("../../judge/report/web/record.js").Problem} problem
 * @param {Summary} submission
 */
function renderHistoryRow(problem, submission) {
  const { id, submitted_at, state, verdict, score, max_score } = submission;
  const progress = state === "queued" ? tr("web.queued", "Waiting") : tr("web.running", "Grading");
  const link = createElement(
    "a",
    { href: routes.submission(id) },
    createElement("span", "timestamp", formatDate(submitted_at)),
    createElement(
      "span",
      "labels",
      verdict && renderBadge(problem, { verdict }),
      state !== "done" && createElement("span", "badge neutral busy", progress),
      ...renderSubmissionTags(submission),
    ),
    createElement("strong", "number", score !== null && Boolean(max_score) && formatScore(score)),
  );
  return createElement("li", "", link);
}

/**
 * The card polls until every listed submission is graded.
 * @param {import("./api.js").ViewContext} view
 * @param {import("./api.js").FullAssignment} assignment
 * @param {string} student Empty for the caller.
 * @param {(gradeStatus: GradeStatus) => void} onGradeStatus Called after each load.
 */
export async function loadHistoryCard(view, { name, problem }, student, onGradeStatus) {
  const path = encodeUrl`assignments/${name}/submissions?` + getStudentQuery(student);
  const contents = createElement("div", "history");
  let limit = HISTORY_PAGE_SIZE;
  /** @type {Summary | undefined} */
  let oldestPending;

  /** @param {Page} page */
  function draw({ submissions, more, standing: gradeStatus }) {
    const { counted } = gradeStatus;
    // The counted submission is listed even if it is older than all that are loaded.
    const extra = counted && !submissions.some(({ id }) => id === counted.id) ? [counted] : [];
    const rows = [...submissions, ...extra].map((submission) =>
      renderHistoryRow(problem, submission),
    );
    const older = createElement("button", "link", tr("web.show-older", "Show older submissions"));
    const none = createElement(
      "p",
      "muted",
      tr("web.no-submissions", "Nothing has been submitted yet."),
    );
    redraw(
      contents,
      rows.length ? createElement("ol", "rows", ...rows) : none,
      more && limit < HISTORY_LIMIT && renderForm(showOlder, older),
    );
    oldestPending = submissions.findLast(({ state }) => state !== "done");
    onGradeStatus(gradeStatus);
  }

  const refresh = () => fetchJson(view, `${path}&limit=${limit}`).then(draw);

  function showOlder() {
    limit = Math.min(limit * 4, HISTORY_LIMIT);
    return refresh();
  }

  await refresh();
  poll(view, async () => {
    if (!oldestPending) return false;
    await fetchJson(view, `submissions/${oldestPending.id}?wait=${HISTORY_WAIT_SECONDS}`);
    await refresh();
    return true;
  });
  return renderCard(tr("web.submissions", "Submissions"), contents);
}
