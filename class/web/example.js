/* One student's failure, shown as an example of a mistake. */

import { createElement, setChildren } from "../../judge/report/web/dom.js";
import { renderFailure } from "../../judge/report/web/failure.js";
import { foldText, formatMistake, getViewState } from "./class_data.js";
import { formatMessage, tr } from "../../judge/report/web/messages.js";

const WORD = /[\p{L}\p{M}\p{N}]+/gu;

/**
 * Replaces each word that holds a part of the student's name or id, as "JoseSolver" does. A part of
 * one or two ASCII characters must be the whole word, or little text would be left.
 * @param {string} text
 * @param {import("./class_data.js").Student} student
 */
function redactName(text, { name, student_id }) {
  const parts = foldText(`${name} ${student_id || ""}`).match(WORD) || [];
  /** @param {string} word */
  const containsName = (word) =>
    parts.some((part) => (/^\w\w?$/.test(part) ? word === part : word.includes(part)));
  return text.replace(WORD, (word) => (containsName(foldText(word)) ? "•••" : word));
}

/**
 * Omits standard error entirely: file and class names in a traceback can identify the author in
 * spellings that redactName does not match.
 * @param {import("./class_data.js").ClassPage} page
 * @param {string} mistake
 */
function anonymiseExample({ examples, students }, mistake) {
  const example = examples[mistake];
  const candidates = students.filter((student) => student.mistakes.includes(mistake));
  const author = candidates.find((student) => student.page === example.page);
  /** @param {string} text */
  const redact = (text) => (author ? [author] : candidates).reduce(redactName, text);
  const evidence = example.evidence && {
    ...example.evidence,
    output: redact(example.evidence.output),
    errors: example.evidence.errors && tr("class.errors-hidden", "(hidden with the names)"),
  };
  return { ...example, evidence, message: redact(formatMessage(example)), message_id: undefined };
}

/**
 * @param {import("./class_data.js").ClassPage} page
 * @param {string} mistake
 */
export function showExample(page, mistake) {
  const label = formatMistake(page, mistake);
  const test = getViewState().hideNames ? anonymiseExample(page, mistake) : page.examples[mistake];
  const close = createElement("button", "choice", tr("class.close", "Close"));
  const dialog = createElement("dialog", { class: "card", "aria-label": label });
  const toolbar = createElement("div", "toolbar", createElement("h2", "", label), close);
  setChildren(dialog, toolbar, renderFailure(page.problem, test, "teacher"));
  close.addEventListener("click", () => dialog.close());
  dialog.addEventListener("close", () => dialog.remove());
  document.body.appendChild(dialog).showModal();
}
