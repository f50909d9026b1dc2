/* Tables, which can be sorted by any column that has a key. */

import { createElement, setChildren } from "./dom.js";

/**
 * @template Row
 * @typedef {object} Column
 * @property {string} title
 * @property {(row: Row) => import("./dom.js").Child} cell
 * @property {(row: Row) => string | number} [key]
 * @property {string} [className] The class of its cells, such as "number".
 */

/** @typedef {{column: number, descending: boolean}} Order */

const collator = new Intl.Collator(undefined, { numeric: true });

/**
 * @param {string | number} a
 * @param {string | number} b
 */
function compareKeys(a, b) {
  if (typeof a === "number" && typeof b === "number") return a - b;
  return collator.compare(String(a), String(b));
}

/**
 * The first column holds the row headers.
 * @template Row
 * @param {string} label For screen readers.
 * @param {Column<Row>[]} columns
 * @param {Row[]} rows
 * @param {{order?: Order, onSort?: (order: Order) => void}} sorting The initial order, and a
 *   callback for when the user changes it.
 */
export function createTable(label, columns, rows, { order, onSort } = {}) {
  const entries = rows.map((row) => {
    const cells = columns.map(({ cell, className = "" }, index) =>
      createElement(index ? "td" : "th", { class: className, scope: !index && "row" }, cell(row)),
    );
    return { row, node: createElement("tr", "", ...cells) };
  });
  const body = createElement("tbody", "", ...entries.map((entry) => entry.node));

  /** @param {Order} requestedOrder */
  function sortBy({ column, descending }) {
    const key = columns[column]?.key;
    if (!key) return;
    for (const other of headings) other.removeAttribute("aria-sort");
    headings[column].setAttribute("aria-sort", descending ? "descending" : "ascending");
    // Ties keep the order of `rows`, so that the same order always gives the same table.
    const sign = descending ? -1 : 1;
    const sorted = entries.toSorted((a, b) => sign * compareKeys(key(a.row), key(b.row)));
    setChildren(body, ...sorted.map((entry) => entry.node));
  }

  const headings = columns.map(({ title, key, className = "" }, column) => {
    const heading = createElement("th", { class: className, scope: "col" }, title);
    if (key) {
      const button = createElement("button", "sort", title);
      button.addEventListener("click", () => {
        const newOrder = { column, descending: heading.getAttribute("aria-sort") === "ascending" };
        sortBy(newOrder);
        onSort?.(newOrder);
      });
      setChildren(heading, button);
    }
    return heading;
  });
  if (order) sortBy(order);

  const table = createElement(
    "table",
    "",
    createElement("thead", "", createElement("tr", "", ...headings)),
    body,
  );
  return {
    root: createElement("div", { class: "scroll", role: "region", "aria-label": label }, table),
    /**
     * Shows only the rows that satisfy `predicate`, and returns their count.
     * @param {(row: Row) => boolean} predicate
     */
    filter(predicate) {
      for (const entry of entries) entry.node.hidden = !predicate(entry.row);
      return entries.filter((entry) => !entry.node.hidden).length;
    },
  };
}
