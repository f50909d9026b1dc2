/* Buttons, forms, dialogs and other small parts that the service's views share. */

import { createElement, setChildren } from "../../judge/report/web/dom.js";
import { tr } from "../../judge/report/web/messages.js";

/** @typedef {import("../../judge/report/web/dom.js").Child} Child */

const COPIED_MS = 2000;

/** @param {unknown} error */
export const formatError = (error) => (error instanceof Error ? error.message : String(error));

/**
 * @param {string} className
 * @param {string} label
 * @param {() => void} onClick
 */
export function renderButton(className, label, onClick) {
  const button = createElement("button", { type: "button", class: className }, label);
  button.addEventListener("click", onClick);
  return button;
}

/**
 * @param {string} label
 * @param {HTMLElement} input
 * @param {Child} [hint]
 */
export function renderField(label, input, hint) {
  const note = hint && createElement("span", "muted small", hint);
  return createElement("label", "field", createElement("span", "", label), input, note);
}

/**
 * @param {"success" | "error" | "warning" | "neutral"} severity
 * @param {...Child} children
 */
export const renderCallout = (severity, ...children) =>
  createElement("p", `callout ${severity}`, ...children);

/** @param {...Child} children */
export const renderButtonRow = (...children) => createElement("div", "button-row", ...children);

/** @param {string} label */
export const renderSubmitButton = (label) => createElement("button", "primary", label);

/**
 * Runs `action` on submit, unless it is already running, and shows its message or error.
 * @param {(submitter: HTMLElement | null) => Promise<string | void>} action May return a message.
 * @param {...Child} children
 */
export function renderForm(action, ...children) {
  const outcome = createElement("div", { class: "form-outcome", role: "alert" });
  const form = createElement("form", "", ...children, outcome);
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (form.hasAttribute("aria-busy")) return;
    form.setAttribute("aria-busy", "true");
    setChildren(outcome);
    try {
      const message = await action(event.submitter);
      if (message) setChildren(outcome, renderCallout("success", message));
    } catch (error) {
      setChildren(outcome, renderCallout("error", formatError(error)));
    }
    form.removeAttribute("aria-busy");
  });
  return form;
}

/**
 * @param {string} title
 * @param {...Child} children
 */
export function showDialog(title, ...children) {
  const dialog = createElement("dialog", { class: "card compact", "aria-label": title });
  const close = renderButton("choice", tr("web.close", "Close"), () => dialog.close());
  setChildren(
    dialog,
    createElement("div", "toolbar", createElement("h2", "", title), close),
    ...children,
  );
  dialog.addEventListener("close", () => dialog.remove());
  document.body.appendChild(dialog).showModal();
}

/**
 * If the clipboard is unavailable, as over plain HTTP, the button selects `source` instead.
 * @param {HTMLElement} source
 * @param {string} text
 */
export function renderCopyButton(source, text) {
  const label = tr("web.copy", "Copy");
  const button = renderButton("link small", label, async () => {
    try {
      await navigator.clipboard.writeText(text);
      setChildren(button, tr("web.copied", "Copied"));
      setTimeout(() => setChildren(button, label), COPIED_MS);
    } catch {
      /** @type {Selection} */ (getSelection()).selectAllChildren(source);
    }
  });
  return button;
}

/**
 * Text under a title, with a button that copies it.
 * @param {string} title
 * @param {string} text
 */
export function renderCopyable(title, text) {
  const block = createElement("pre", { tabindex: 0 }, text);
  const caption = createElement("figcaption", "toolbar", createElement("span", "", title));
  caption.append(renderCopyButton(block, text));
  return createElement("figure", "excerpt", caption, block);
}

/**
 * @param {string} name
 * @param {Blob} contents
 */
export function saveFile(name, contents) {
  const href = URL.createObjectURL(contents);
  createElement("a", { href, download: name }).click();
  URL.revokeObjectURL(href);
}

/** @param {number} bytes */
export const formatBytes = (bytes) =>
  bytes < 1024 ? `${bytes} B` : `${Math.round(bytes / 102.4) / 10} KiB`;

/** @param {...([string, string] | false)} entries Pairs of URL and label.
 */
export function renderBreadcrumbs(...entries) {
  const links = entries.map((entry) => entry && createElement("a", { href: entry[0] }, entry[1]));
  const attributes = { class: "breadcrumbs small", "aria-label": tr("web.back-to", "Back to") };
  return createElement("nav", attributes, ...links);
}

/**
 * Like setChildren, but preserves the focus, the open state of <details> and the scroll offsets
 * of tables, each matched by index.
 * @param {HTMLElement} parent
 * @param {...Child} children
 */
export function redraw(parent, ...children) {
  const getControls = () => [...parent.querySelectorAll("a, button, input, summary")];
  const focusedIndex = getControls().findIndex((control) => control === document.activeElement);
  const openStates = [...parent.querySelectorAll("details")].map((node) => node.open);
  const scrollOffsets = [...parent.querySelectorAll(".scroll")].map((node) => node.scrollLeft);
  setChildren(parent, ...children);
  parent.querySelectorAll("details").forEach((node, index) => {
    if (index < openStates.length) node.open = openStates[index];
  });
  parent.querySelectorAll(".scroll").forEach((node, index) => {
    node.scrollLeft = scrollOffsets[index] || 0;
  });
  const control = getControls()[focusedIndex];
  if (control instanceof HTMLElement) control.focus({ preventScroll: true });
}
