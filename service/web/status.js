/* For staff: the queue, the workers, and the submissions that could not be graded. */

import { routes } from "./routes.js";
import { fetchJson, poll, sleep } from "./api.js";
import { redraw, renderCallout } from "./controls.js";
import { formatDate } from "./dates.js";
import { createElement, renderCard } from "../../judge/report/web/dom.js";
import { tr } from "../../judge/report/web/messages.js";
import { createTable } from "../../judge/report/web/table.js";

/**
 * @typedef {{waiting: number, regrades: number, running: number}} JobCounts
 * @typedef {JobCounts & {assignment: string, language: string}} QueueRow
 * @typedef {{name: string, version: string, slots: number, running: number, languages: string[],
 *   fault: string | null}} WorkerRow
 * @typedef {{id: number, assignment: string, student: string, at: string, fault: string}} Fault
 * @typedef {JobCounts & {queue: QueueRow[], workers: WorkerRow[], faults: Fault[],
 *   course_error: string | null}} Status
 */

const STATUS_REFRESH_MS = 3000;

/** @param {Status} status */
function renderWorkerWarning({ queue, workers }) {
  const healthy = workers.filter((worker) => !worker.fault);
  if (!healthy.length) {
    const text = tr(
      "web.status-no-worker",
      "No worker is able to grade. Submissions are kept, and wait until one is.",
    );
    return renderCallout("error", text);
  }
  const available = healthy.flatMap((worker) => worker.languages);
  const needed = new Set(queue.map((row) => row.language));
  const missing = [...needed].filter((name) => name && !available.includes(name));
  const names = missing.join(", ");
  const text = tr("web.status-no-language", "Submissions wait for a worker that runs %s.", names);
  return missing.length > 0 && renderCallout("error", text);
}

/**
 * Renders the warnings that need action from staff.
 * @param {Status} status
 */
export function renderStatusWarnings(status) {
  const { course_error, faults } = status;
  const courseWarning = tr(
    "web.course-refused",
    "The changed course was refused, and the earlier one is still in use: %s",
    course_error || "",
  );
  const faultWarning = tr(
    "web.faults-warning",
    "%d {submission|submissions} could not be graded.",
    faults.length,
  );
  return [
    course_error && renderCallout("error", courseWarning),
    renderWorkerWarning(status),
    faults.length > 0 &&
      renderCallout("warning", createElement("a", { href: routes.status }, faultWarning)),
  ];
}

/** @type {[keyof JobCounts, string][]} */
const JOB_COUNTS = [
  ["waiting", tr("web.jobs-waiting", "Waiting")],
  ["running", tr("web.jobs-running", "Being graded")],
  ["regrades", tr("web.jobs-regrades", "Regrades waiting")],
];

/** @param {Status} status */
function renderJobCounts(status) {
  const items = JOB_COUNTS.map(([key, title]) =>
    createElement(
      "div",
      "card",
      createElement("dt", "muted small", title),
      createElement("dd", "", status[key]),
    ),
  );
  return createElement("dl", "statistics", ...items);
}

/** @param {QueueRow[]} queue */
function renderQueueCard(queue) {
  const title = tr("web.queue", "Queue");
  /** @type {import("../../judge/report/web/table.js").Column<QueueRow>[]} */
  const columns = [
    { title: tr("web.assignment", "Assignment"), cell: (row) => row.assignment },
    { title: tr("web.language", "Language"), cell: (row) => row.language },
  ];
  for (const [key, heading] of JOB_COUNTS) {
    columns.push({ title: heading, cell: (row) => row[key], className: "number" });
  }
  return queue.length > 0 && renderCard(title, createTable(title, columns, queue).root);
}

/** @param {WorkerRow} worker */
function renderWorker({ name, version, slots, running, languages, fault }) {
  const state = fault
    ? createElement("span", "badge error", tr("web.worker-unfit", "Cannot grade"))
    : createElement(
        "span",
        "badge success",
        tr("web.worker-busy", "%d of %d busy", running, slots),
      );
  return createElement(
    "li",
    "",
    createElement("div", "toolbar", createElement("strong", "", name), state),
    createElement("p", "muted small", [version, ...languages].join(" · ")),
    fault && createElement("pre", "", fault),
  );
}

/** @param {WorkerRow[]} workers */
function renderWorkersCard(workers) {
  const none = createElement("p", "muted", tr("web.no-workers", "No worker is connected."));
  const list = createElement("ul", "rows plain", ...workers.map(renderWorker));
  return renderCard(tr("web.workers", "Workers"), workers.length ? list : none);
}

/** @param {Fault[]} faults */
function renderFaultsCard(faults) {
  const items = faults.map(({ id, assignment, student, at, fault }) => {
    const link = createElement("a", { href: routes.submission(id) }, `${assignment} · ${student}`);
    const header = createElement(
      "div",
      "toolbar",
      link,
      createElement("span", "muted small", formatDate(at)),
    );
    return createElement("li", "", header, createElement("pre", "", fault));
  });
  const title = tr("web.faults", "Could not be graded");
  const advice = tr("web.faults-advice", "These cost no attempt. Mend the cause, then regrade.");
  const list = createElement("ul", "rows plain", ...items);
  return faults.length > 0 && renderCard(title, createElement("p", "muted small", advice), list);
}

/** @param {import("./api.js").ViewContext} view */
export async function loadStatusView(view) {
  const contents = createElement("div", "stack");
  let renderedKey = "";

  async function update() {
    /** @type {Status} */
    const status = await fetchJson(view, "status");
    if (JSON.stringify(status) === renderedKey) return;
    renderedKey = JSON.stringify(status);
    redraw(
      contents,
      ...renderStatusWarnings({ ...status, faults: [] }),
      renderJobCounts(status),
      renderQueueCard(status.queue),
      renderWorkersCard(status.workers),
      renderFaultsCard(status.faults),
    );
  }

  await update();
  poll(view, async () => {
    await sleep(STATUS_REFRESH_MS);
    await update();
    return true;
  });
  return [createElement("h1", "", tr("web.status", "Queue and workers")), contents];
}
