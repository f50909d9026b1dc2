/* The class page's table of students, and its list of duplicate programs. */

import { createElement, renderCard, setChildren } from "../../judge/report/web/dom.js";
import { foldText, formatMistake, getViewState, updateViewState } from "./class_data.js";
import { formatMessage, tr } from "../../judge/report/web/messages.js";
import {
  formatOutcome, formatScore, formatTime, hasGrade, renderBadge,
} from "../../judge/report/web/record.js";
import { createTable } from "../../judge/report/web/table.js";

/** @typedef {import("./class_data.js").ClassPage} ClassPage */
/** @typedef {import("./class_data.js").Student} Student */
/** @typedef {import("../../judge/report/web/table.js").Column<Student>} StudentColumn */

/** More groups than this would crowd the table. */
const MAX_GROUP_COLUMNS = 5;
const MAX_DUPLICATES_OPEN = 6;

/** @type {Record<string, string>} */
const MATCH_LABELS = {
  id: tr("class.matched-id", "matched by id"),
  name: tr("class.matched-name", "matched by name"),
  "part-of-name": tr("class.matched-part", "matched by part of the name"),
};

/** @param {Student} student */
function renderStudentLink({ page: href, name, student_id }) {
  const id = student_id && createElement("span", "muted small", ` ${student_id}`);
  return createElement("a", { href }, createElement("bdi", "", name), id);
}

/** @param {Student} student */
const formatMatch = ({ matched_by }) => (matched_by ? MATCH_LABELS[matched_by] || matched_by : "");

/** @param {Student} student */
function renderNameCell(student) {
  const className = student.matched_by === "part-of-name" ? "detail warning" : "detail wide-only";
  const match = formatMatch(student) && createElement("span", className, formatMatch(student));
  return createElement("div", "", renderStudentLink(student), match);
}

/**
 * Returns the reasons for which the score differs from that of the tests.
 * @param {Student} student
 */
function listScoreChanges({ late, adjustment }) {
  return [
    late ? tr("class.late", "late") : "",
    adjustment ? tr("class.adjusted", "adjusted: %s", adjustment.reason) : "",
  ].filter(Boolean);
}

/** @param {Student} student */
function renderScoreCell(student) {
  const { score, original_score = score, verdict } = student;
  if (!hasGrade(student)) return "–";
  const before = tr("class.score-before", "was %s", formatScore(original_score));
  const details = { class: "detail", title: formatMessage(student, "score_note") };
  const isChanged = original_score !== score && verdict !== "JE";
  return createElement(
    "div",
    "",
    formatScore(score),
    isChanged && createElement("span", details, before),
  );
}

/**
 * Formats the first mistake that is more specific than the verdict.
 * @param {ClassPage} page
 * @param {Student} student
 */
function formatFirstMistake(page, student) {
  const mistake = student.mistakes.find((name) => name !== student.verdict);
  return mistake ? formatMistake(page, mistake) : "";
}

/**
 * Used both in the remarks column and, on a narrow screen, beneath the verdict.
 * @param {ClassPage} page
 * @param {Student} student
 * @param {string} className
 */
function renderRemarks(page, student, className) {
  const changes = listScoreChanges(student).map((change) =>
    createElement("span", "detail warning", change),
  );
  return createElement("div", className, formatFirstMistake(page, student), ...changes);
}

/** @param {Student} student */
function renderProgramCell({ language, entry }) {
  return createElement("div", "", language, entry && createElement("span", "detail", entry));
}

/**
 * @param {ClassPage} page
 * @returns {StudentColumn[]}
 */
function getGroupColumns({ groups }) {
  return groups.flatMap(({ name, max_score }, index) => {
    /** @type {StudentColumn} */
    const column = {
      title: name,
      className: "number muted wide-only",
      cell: ({ verdict, scores }) => (verdict === "JE" ? "–" : formatScore(scores[index] || 0)),
      key: ({ verdict, scores }) => (verdict === "JE" ? -1 : scores[index] || 0),
    };
    return max_score ? [column] : [];
  });
}

/**
 * @param {ClassPage} page
 * @param {StudentColumn[]} groups
 * @returns {StudentColumn[]}
 */
function getStudentColumns(page, groups) {
  /** @type {StudentColumn} */
  const total = {
    title: tr("column.score", "Score"),
    cell: renderScoreCell,
    key: (student) => (hasGrade(student) ? student.score : -1),
    className: "number total",
  };
  return [
    {
      title: tr("column.student", "Student"),
      cell: renderNameCell,
      key: (s) => s.name,
      className: "name",
    },
    ...(groups.length ? [total] : []),
    {
      title: tr("column.verdict", "Verdict"),
      cell: (student) => {
        const remarks = renderRemarks(page, student, "narrow-only small");
        return createElement("div", "", renderBadge(page.problem, student), remarks);
      },
      key: (student) => formatOutcome(page.problem, student),
    },
    {
      title: tr("column.remarks", "Remarks"),
      cell: (student) => renderRemarks(page, student, ""),
      key: (student) => [formatFirstMistake(page, student), ...listScoreChanges(student)].join(" "),
      className: "remark wide-only",
    },
    ...(groups.length > 1 && groups.length <= MAX_GROUP_COLUMNS ? groups : []),
    {
      title: tr("column.program", "Program"),
      cell: renderProgramCell,
      key: ({ language }) => language || "",
      className: "program wide-only",
    },
    {
      title: tr("column.time", "Time"),
      cell: ({ cpu_ms }) => cpu_ms !== null && formatTime(cpu_ms),
      key: ({ cpu_ms }) => cpu_ms ?? -1,
      className: "number wide-only",
    },
  ];
}

/**
 * @param {ClassPage} page
 * @param {Student} student
 */
function getSearchText(page, student) {
  const { name, student_id, language, entry } = student;
  const mistakes = student.mistakes.map((mistake) => formatMistake(page, mistake));
  const verdict = formatOutcome(page.problem, student);
  const texts = [
    name,
    student_id,
    verdict,
    language,
    entry,
    ...mistakes,
    ...listScoreChanges(student),
  ];
  return foldText(texts.join(" "));
}

/** @param {ClassPage} page */
export function renderStudentsCard(page) {
  const title = tr("class.students-title", "Students");
  const groups = getGroupColumns(page);
  const table = createTable(title, getStudentColumns(page, groups), page.students, {
    order: getViewState().order,
    onSort: (order) => updateViewState({ order }),
  });
  const label = tr("class.search", "Find a name, verdict or mistake");
  // Without autocomplete=off, the browser restores the text after Back but sends no event.
  const attributes = { type: "search", autocomplete: "off", placeholder: label };
  const search = createElement("input", { ...attributes, "aria-label": label });
  const matchCount = createElement("span", { class: "muted small", role: "status" });

  function applySearch() {
    const words = foldText(search.value)
      .split(/[\s,]+/)
      .filter(Boolean);
    const count = table.filter((student) => {
      const text = words.length ? getSearchText(page, student) : "";
      return words.every((word) => text.includes(word));
    });
    setChildren(
      matchCount,
      words.length > 0 && tr("class.count-of", "%s of %d", count, page.students.length),
    );
  }

  search.value = getViewState().search || "";
  applySearch();
  search.addEventListener("input", () => {
    applySearch();
    updateViewState({ search: search.value });
  });
  const toolbar = createElement(
    "div",
    "toolbar",
    createElement("h2", "", title),
    matchCount,
    search,
  );
  const note = tr("class.many-groups", "The score in each group is on the student's own page.");
  const omitted = groups.length > MAX_GROUP_COLUMNS && createElement("p", "muted small", note);
  return createElement("section", "card students", toolbar, table.root, omitted);
}

/**
 * Groups students with the same program, largest group first.
 * A result of release 0.1.0 has no
 * structure_hash, and takes that of an identical source.
 * @param {Student[]} students
 */
function findDuplicates(students) {
  const hashed = students.filter((student) => student.structure_hash);
  const structures = new Map(hashed.map((s) => [s.source_hash, s.structure_hash]));
  const withSource = students.filter((student) => student.source_hash);
  const groups = Map.groupBy(withSource, (s) => structures.get(s.source_hash) ?? s.source_hash);
  return [...groups.values()].filter((set) => set.length > 1).sort((a, b) => b.length - a.length);
}

/** @param {ClassPage} page */
export function renderDuplicatesCard(page) {
  const items = findDuplicates(page.students).map((authors) => {
    const count = authors.length;
    const description = authors.every((author) => author.source_hash === authors[0].source_hash)
      ? tr("class.copies-identical", "%d students, identical source code", count)
      : tr("class.copies-renamed", "%d students, differing in names, comments or spacing", count);
    const header = createElement("summary", "", description, renderBadge(page.problem, authors[0]));
    const names = createElement("p", "names", ...authors.map(renderStudentLink));
    return createElement(
      "details",
      { class: "identical", open: count <= MAX_DUPLICATES_OPEN },
      header,
      names,
    );
  });
  const note = items.length
    ? tr("class.copies-note", "Starter code and very short programs can match too. Read the code.")
    : tr("class.no-copies", "No two students handed in the same program.");
  return renderCard(
    tr("class.copies", "Same programs"),
    createElement("p", "muted small", note),
    ...items,
  );
}
