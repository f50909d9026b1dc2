/* The teacher's view of a class. */

import { createElement, renderPageHeader } from "../../judge/report/web/dom.js";
import { getViewState, updateViewState } from "./class_data.js";
import { formatMessage, tr } from "../../judge/report/web/messages.js";
import {
  renderHardestCard, renderHistogramCard, renderMistakesCard, renderStatistics,
} from "./overview.js";
import { formatLimits } from "../../judge/report/web/record.js";
import { renderDuplicatesCard, renderStudentsCard } from "./students.js";

/** @typedef {import("./class_data.js").ClassPage} ClassPage */

const MAX_WARNINGS_OPEN = 5;

/** @param {ClassPage} page */
function renderWarningsCard({ warnings = [] }) {
  if (!warnings.length) return null;
  const items = warnings.map((warning) => createElement("li", "", formatMessage(warning)));
  const remaining = items.splice(MAX_WARNINGS_OPEN);
  const title = tr("class.warnings", "%d {warning|warnings} to check first", warnings.length);
  const more = createElement("summary", "", tr("class.more-warnings", "%d more", remaining.length));
  return createElement(
    "section",
    "callout warning warnings",
    createElement("h2", "", title),
    createElement("ul", "", ...items),
    remaining.length > 0 &&
      createElement("details", "", more, createElement("ul", "", ...remaining)),
  );
}

/**
 * Renders the checkbox that hides `sections`, for showing the page to the class.
 * @param {(HTMLElement | null)[]} sections The elements that may contain a student's name.
 */
function renderNamesToggle(sections) {
  const checkbox = createElement("input", { type: "checkbox", autocomplete: "off" });
  const applyVisibility = () =>
    sections.forEach((section) => section && (section.hidden = checkbox.checked));
  checkbox.checked = Boolean(getViewState().hideNames);
  applyVisibility();
  checkbox.addEventListener("change", () => {
    applyVisibility();
    updateViewState({ hideNames: checkbox.checked });
  });
  return createElement("label", "choice", checkbox, tr("class.hide-names", "Hide names"));
}

/**
 * Returns the page's top-level nodes. Another call, with newer data, keeps the view state.
 * @param {ClassPage} page
 */
export function renderClass(page) {
  const warnings = renderWarningsCard(page);
  const lists = createElement("div", "stack", renderStudentsCard(page), renderDuplicatesCard(page));
  const context = [
    tr("class.results", "Class results"),
    formatLimits(page.problem.limits),
    page.layout && tr("class.layout-label", "Layout: %s", page.layout),
  ].filter(Boolean);
  return [
    renderPageHeader(context.join(" · "), page.problem.title, renderNamesToggle([warnings, lists])),
    warnings,
    renderStatistics(page),
    createElement(
      "div",
      "overview",
      renderHistogramCard(page),
      renderMistakesCard(page),
      renderHardestCard(page),
    ),
    lists,
  ];
}
