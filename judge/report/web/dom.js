/* DOM helpers. Strings become text nodes, and are never parsed as HTML. */

/** @typedef {Node | string | number | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean>} Attributes False omits the attribute. */

const INVISIBLE = /(?![\t\n])[\p{Cc}\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]/gu;

/**
 * Escapes control characters, line separators and bidirectional controls.
 * @param {string} text
 */
export function escapeControls(text) {
  return text.replace(INVISIBLE, (character) => {
    const code = character.charCodeAt(0).toString(16);
    return code.length > 2 ? `\\u${code.padStart(4, "0")}` : `\\x${code.padStart(2, "0")}`;
  });
}

/**
 * Replaces the children of `parent`. False, null and undefined are skipped.
 * @param {Element} parent
 * @param {...Child} children
 */
export function setChildren(parent, ...children) {
  parent.textContent = "";
  for (const child of children) {
    if (child instanceof Node) parent.append(child);
    else if (child || child === 0) parent.append(escapeControls(String(child)));
  }
}

/**
 * @template {Element} E
 * @param {E} node
 * @param {Attributes | string} attributes
 * @param {Child[]} children
 */
function setContents(node, attributes, children) {
  const attributeMap = typeof attributes === "string" ? { class: attributes || false } : attributes;
  for (const [name, value] of Object.entries(attributeMap)) {
    if (value !== false)
      node.setAttribute(name, value === true ? "" : escapeControls(String(value)));
  }
  setChildren(node, ...children);
  return node;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes | string} attributes A string is the class.
 * @param {...Child} children
 */
export function createElement(tag, attributes = "", ...children) {
  return setContents(document.createElement(tag), attributes, children);
}

/**
 * Like createElement, in the SVG namespace.
 * @param {keyof SVGElementTagNameMap} tag
 * @param {Attributes | string} attributes
 * @param {...Child} children
 */
export function createSvgElement(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  return setContents(node, attributes, children);
}

/** Uses the CSSOM, since the Content-Security-Policy forbids style attributes. Returns `node`.
 * @template {HTMLElement} E
 * @param {E} node
 * @param {Record<string, number>} variables
 */
export function setCssVariables(node, variables) {
  for (const [name, value] of Object.entries(variables)) {
    node.style.setProperty(`--${name}`, String(value));
  }
  return node;
}

/** @param {string} title
 * @param {...Child} children
 */
export function renderCard(title, ...children) {
  return createElement("section", "card", createElement("h2", "", title), ...children);
}

/** @param {string} context A line above the title.
 * @param {string} title
 * @param {...Child} aside
 */
export function renderPageHeader(context, title, ...aside) {
  const heading = createElement(
    "div",
    "",
    createElement("p", "muted", context),
    createElement("h1", "", title),
  );
  return createElement("header", "page-header", heading, ...aside);
}

/** @returns {any} The data that is embedded in the page. */
export function readPageData() {
  return JSON.parse(/** @type {HTMLScriptElement} */ (document.getElementById("data")).text);
}

/** @param {...Child} children */
export function showPage(...children) {
  setChildren(/** @type {HTMLElement} */ (document.querySelector("main")), ...children);
}
