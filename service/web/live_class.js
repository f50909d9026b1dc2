/* For staff: the class page of an assignment, kept up to date, with its downloads and regrading. */

import { routes } from "./routes.js";
import {
  callApi, encodeUrl, fetchBody, fetchJson, getApiUrl, getStudentQuery, poll, sleep,
} from "./api.js";
import { renderClass } from "../../class/web/class_view.js";
import {
  redraw, renderBreadcrumbs, renderButton, renderButtonRow, renderCallout, renderField, renderForm,
  renderSubmitButton, saveFile, showDialog,
} from "./controls.js";
import { createElement, setChildren } from "../../judge/report/web/dom.js";
import { formatMessage, tr } from "../../judge/report/web/messages.js";
import { describeDeadline, renderStateBadge } from "./grade_status.js";

/**
 * @typedef {import("./api.js").Summary} Summary
 * @typedef {{standing: import("./api.js").GradeStatus, latest: Summary | null}} Progress
 * @typedef {import("../../class/web/class_data.js").ClassPage} ClassPage
 * @typedef {ClassPage & {version: string, progress: Record<string, Progress>}} LiveClass
 */

const CLASS_WAIT_SECONDS = 25;
/** Also the minimum time from the last input event to a redraw. */
const MIN_REDRAW_INTERVAL_MS = 2000;

/**
 * @param {string} name Of the assignment.
 * @param {string} student Empty for everyone.
 * @param {() => void} onQueued
 */
export function renderRegradeButton(name, student, onQueued) {
  const title = tr("web.regrade", "Regrade");
  async function regrade() {
    const path = encodeUrl`assignments/${name}/regrade?` + getStudentQuery(student);
    const { queued } = await callApi(path, { method: "POST" });
    onQueued();
    return tr("web.regrade-queued", "%d {submission was|submissions were} queued.", queued);
  }
  const explanation = tr(
    "web.regrade-explained",
    "Each submission is graded again with the problem as it is now, after any new work. Old results stay until the new ones are in.",
  );
  const confirmation = student
    ? tr("web.regrade-student", "Regrade this student's work")
    : tr("web.regrade-all", "Regrade the whole class");
  return renderButton("choice regrade", title, () => {
    const buttons = renderButtonRow(renderSubmitButton(confirmation));
    showDialog(title, renderForm(regrade, createElement("p", "", explanation), buttons));
  });
}

/** @param {string} name Of the assignment. */
function showGradeDownloads(name) {
  const column = createElement("input", { type: "text" });
  const hint = tr(
    "web.column-hint",
    "The heading of the roster's column to fill. Leave it empty for the assignment's own.",
  );

  /** @type {(kind: string, query: string) => Promise<void>} */
  async function download(kind, query) {
    const url = getApiUrl(encodeUrl`assignments/${name}/${kind}.csv?` + query);
    saveFile(`${name}-${kind}.csv`, await fetchBody(url));
  }

  const warnings = createElement("div", "stack");
  async function downloadGradebook() {
    const query = column.value ? encodeUrl`column=${column.value}&` : "";
    await download("gradebook", query);
    /** @type {{warnings: {message: string}[]}} */
    const reply = await callApi(
      encodeUrl`assignments/${name}/gradebook.csv?` + `${query}warnings=1`,
    );
    setChildren(
      warnings,
      ...reply.warnings.map((warning) => renderCallout("warning", formatMessage(warning))),
    );
  }

  const details = tr("web.download-details", "Download a table with each group's score");
  showDialog(
    tr("web.grades", "Download grades"),
    renderForm(
      downloadGradebook,
      createElement(
        "p",
        "",
        tr("web.gradebook", "The gradebook is your roster with the scores in it."),
      ),
      renderField(tr("web.column", "Column"), column, hint),
      renderButtonRow(renderSubmitButton(tr("web.download-gradebook", "Download the gradebook"))),
      warnings,
    ),
    renderForm(() => download("grades", ""), createElement("button", "link", details)),
  );
}

/**
 * Adapts `live` for renderClass: a name links to the student's work, and a submission without a
 * result is shown as waiting, not as a judge error.
 * @param {LiveClass} live
 * @param {import("./api.js").Assignment} assignment
 * @returns {ClassPage}
 */
function toClassPage(live, { name, title }) {
  const hrefs = new Map(live.students.map((s) => [s.page, routes.work(name, s.student_id || "")]));
  const students = live.students.map((student) => {
    const id = student.student_id || "";
    const { standing: gradeStatus, latest } = live.progress[id];
    const isWaiting = !gradeStatus.counted && latest && latest.state !== "done";
    const waiting = isWaiting ? { handed_in: "waiting", mistakes: [] } : {};
    return { ...student, ...waiting, page: routes.work(name, id) };
  });
  const examples = Object.entries(live.examples).map(([mistake, example]) => [
    mistake,
    { ...example, page: hrefs.get(example.page || "") },
  ]);
  const problem = { ...live.problem, title };
  return { ...live, problem, students, examples: Object.fromEntries(examples) };
}

/** @param {LiveClass} live */
function renderClassNotices({ progress }) {
  const all = Object.values(progress);
  const queuedCount = all.filter(({ latest }) => latest && latest.state !== "done").length;
  const outdated = all.filter(
    ({ standing: { counted } }) => counted?.outdated && counted.state === "done",
  ).length;
  const stale = tr(
    "web.class-outdated",
    "The problem has changed since the work of %d {student|students} was graded. Regrade to bring it up to date.",
    outdated,
  );
  const queued = tr(
    "web.class-busy",
    "The work of %d {student|students} is in the queue.",
    queuedCount,
  );
  return [
    outdated > 0 && renderCallout("warning", stale),
    queuedCount > 0 &&
      renderCallout("neutral", createElement("a", { href: routes.status }, queued)),
  ];
}

/**
 * @param {import("./api.js").ViewContext} view
 * @param {string} name
 */
export async function loadClassView(view, name) {
  const path = encodeUrl`assignments/${name}`;
  const [assignment, first] = await Promise.all([
    fetchJson(view, path),
    fetchJson(view, `${path}/class`),
  ]);
  let version = "";
  const contents = createElement("div", "stack");
  const actions = createElement(
    "div",
    "toolbar",
    createElement(
      "span",
      "labels muted",
      renderStateBadge(assignment),
      describeDeadline(assignment),
    ),
    renderButtonRow(
      createElement(
        "a",
        { class: "choice", href: routes.assignment(name) },
        tr("web.try-it", "Read and try it"),
      ),
      renderButton("choice grades", tr("web.grades", "Download grades"), () =>
        showGradeDownloads(name),
      ),
      renderRegradeButton(name, "", () => {}),
    ),
  );

  /** @param {LiveClass} live */
  function draw(live) {
    version = live.version;
    const [header, ...remaining] = renderClass(toClassPage(live, assignment));
    redraw(contents, header, actions, ...renderClassNotices(live), ...remaining);
  }

  let lastInputMs = 0;
  contents.addEventListener("input", () => (lastInputMs = Date.now()));
  draw(first);
  poll(view, async () => {
    /** @type {LiveClass} */
    const update = await fetchJson(
      view,
      `${path}/class?version=${version}&wait=${CLASS_WAIT_SECONDS}`,
    );
    if (update.version === version) return true;
    while (Date.now() - lastInputMs < MIN_REDRAW_INTERVAL_MS) await sleep(MIN_REDRAW_INTERVAL_MS);
    draw(update);
    await sleep(MIN_REDRAW_INTERVAL_MS);
    return true;
  });
  return [renderBreadcrumbs([routes.home, tr("web.assignments", "Assignments")]), contents];
}
