/* For staff: the roster, one student's assignments, and personal links. */

import { routes } from "./routes.js";
import { callApi, encodeUrl, fetchBody, fetchJson, getApiUrl, getStudentQuery } from "./api.js";
import { renderAssignmentList } from "./assignment.js";
import { foldText } from "../../class/web/class_data.js";
import {
  renderBreadcrumbs, renderButton, renderButtonRow, renderCallout, renderCopyable, renderForm,
  renderSubmitButton, saveFile, showDialog,
} from "./controls.js";
import { createElement, renderPageHeader, setChildren } from "../../judge/report/web/dom.js";
import { tr } from "../../judge/report/web/messages.js";
import { createTable } from "../../judge/report/web/table.js";

/** @typedef {import("./api.js").ViewContext} ViewContext */
/** @typedef {{id: string, name: string}} RosterEntry */

/**
 * Asks whether to revoke the existing links, then calls `createLinks`.
 * @param {string} title
 * @param {(query: string) => Promise<Node>} createLinks Returns the dialog's new contents.
 */
function showLinkDialog(title, createLinks) {
  const revoke = createElement("input", { type: "checkbox" });
  const revokeLabel = tr("web.revoke", "End the earlier links, and sign out whoever used them");
  const explanation = tr(
    "web.links-explained",
    "A link works like a password. It is shown only once, since the service keeps no copy.",
  );
  const form = renderForm(
    async () => form.replaceWith(await createLinks(`revoke=${revoke.checked}`)),
    createElement("p", "", explanation),
    createElement("label", "check", revoke, revokeLabel),
    renderButtonRow(renderSubmitButton(tr("web.create", "Create"))),
  );
  showDialog(title, form);
}

/** @param {RosterEntry} student */
function renderLinkButton({ id, name }) {
  return renderButton("choice new-link", tr("web.new-link", "New link"), () =>
    showLinkDialog(tr("web.link-for", "A new link for %s", name), async (query) => {
      const { link } = await callApi(encodeUrl`students/${id}/link?` + query, { method: "POST" });
      return renderCopyable(tr("web.link-private", "Send it to this student alone"), link);
    }),
  );
}

function renderAllLinksButton() {
  const title = tr("web.all-links", "New links for everyone");
  return renderButton("choice all-links", title, () =>
    showLinkDialog(title, async (query) => {
      saveFile("links.csv", await fetchBody(getApiUrl(`links.csv?${query}`), { method: "POST" }));
      const saved = tr("web.links-saved", "The links are in links.csv, for a mail merge.");
      return renderCallout("success", saved);
    }),
  );
}

/** @param {RosterEntry[]} students */
function renderRosterCard(students) {
  const title = tr("web.roster-size", "%d {student|students}", students.length);
  /** @type {import("../../judge/report/web/table.js").Column<RosterEntry>[]} */
  const columns = [
    {
      title: tr("column.student", "Student"),
      cell: ({ id, name }) =>
        createElement("a", { href: routes.student(id) }, createElement("bdi", "", name)),
      key: ({ name }) => name,
      className: "name",
    },
    { title: tr("web.student-id", "Id"), cell: ({ id }) => id, key: ({ id }) => id },
    {
      title: tr("web.personal-link", "Personal link"),
      cell: renderLinkButton,
      className: "number",
    },
  ];
  const table = createTable(title, columns, students);
  const label = tr("web.find-student", "Find a name or an id");
  const search = createElement("input", {
    type: "search",
    placeholder: label,
    "aria-label": label,
  });
  const matchCount = createElement("span", { class: "muted small", role: "status" });
  search.addEventListener("input", () => {
    const words = foldText(search.value)
      .split(/[\s,]+/)
      .filter(Boolean);
    const count = table.filter(({ id, name }) =>
      words.every((word) => foldText(`${name} ${id}`).includes(word)),
    );
    setChildren(
      matchCount,
      words.length > 0 && tr("class.count-of", "%s of %d", count, students.length),
    );
  });
  const toolbar = createElement(
    "div",
    "toolbar",
    createElement("h2", "", title),
    matchCount,
    search,
  );
  return createElement("section", "card students", toolbar, table.root);
}

/** @param {ViewContext} view */
export async function loadRosterView(view) {
  const { students } = await fetchJson(view, "students");
  const heading = createElement("h1", "", tr("web.students", "Students"));
  if (students.length) {
    return [
      createElement("header", "page-header", heading, renderAllLinksButton()),
      renderRosterCard(students),
    ];
  }
  const advice = tr(
    "web.no-roster",
    "This course has no roster. Name one in course.yaml, or make each link with tilejudge token.",
  );
  return [heading, renderCallout("neutral", advice)];
}

/**
 * In a course without a roster, a student's id is also their name.
 * @param {ViewContext} view
 * @param {string} id
 * @returns {Promise<RosterEntry>}
 */
export async function loadStudent(view, id) {
  /** @type {{students: RosterEntry[]}} */
  const { students } = await fetchJson(view, "students");
  return students.find((student) => student.id === id) || { id, name: id };
}

/**
 * @param {ViewContext} view
 * @param {string} id
 */
export async function loadStudentView(view, id) {
  const [student, { assignments }] = await Promise.all([
    loadStudent(view, id),
    fetchJson(view, `assignments?${getStudentQuery(id)}`),
  ]);
  return [
    renderBreadcrumbs([routes.roster, tr("web.students", "Students")]),
    renderPageHeader(id, student.name, renderLinkButton(student)),
    renderAssignmentList(assignments, (name) => routes.work(name, id), true),
  ];
}
