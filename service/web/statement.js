/* A problem's statement and samples. */

import { renderCopyable } from "./controls.js";
import { createElement } from "../../judge/report/web/dom.js";
import { pageLocale, tr } from "../../judge/report/web/messages.js";

/** @typedef {{createHTML: (html: string) => string}} HtmlPolicy */

/**
 * A statement is the only markup that a page takes from the service, which makes it from the
 * setter's Markdown with HTML turned off. Where a browser has Trusted Types, this is the one policy
 * that the page's Content-Security-Policy allows.
 * @type {HtmlPolicy}
 */
const statementPolicy = (() => {
  /** @type {HtmlPolicy} */
  const policy = { createHTML: (html) => html };
  const { trustedTypes } = /** @type {any} */ (window);
  return trustedTypes?.createPolicy("statement", policy) ?? policy;
})();

/**
 * Renders the statement in pageLocale, or else the first one.
 * @param {import("./api.js").FullAssignment} assignment
 */
function renderStatement({ statements }) {
  const translated = statements.find(({ language }) => language.split("-")[0] === pageLocale);
  const { language, html } = translated || statements[0];
  const body = createElement("div", { class: "statement", lang: language });
  body.innerHTML = statementPolicy.createHTML(html);
  for (const link of body.querySelectorAll("a")) link.target = "_blank";
  return body;
}

/** @param {import("./api.js").FullAssignment} assignment */
export function renderStatementCard(assignment) {
  const samples = assignment.samples.map(({ input, answer }, index) =>
    createElement(
      "div",
      "excerpts sample",
      renderCopyable(tr("web.sample-input", "Sample input %d", index + 1), input),
      renderCopyable(tr("web.sample-output", "Sample output %d", index + 1), answer),
    ),
  );
  const attributes = { class: "card stack", "aria-label": tr("web.statement", "The problem") };
  return createElement("section", attributes, renderStatement(assignment), ...samples);
}
