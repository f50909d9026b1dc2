/* Draws the search tree. The layout covers the whole round, so nodes stay fixed between steps. */

import { createElement, createSvgElement, setChildren } from "../../judge/report/web/dom.js";
import { tr } from "../../judge/report/web/messages.js";
import { getMoveIndex } from "./replay.js";

/**
 * @typedef {import("./replay.js").Entry} Entry
 * @typedef {import("./replay.js").Round} Round
 *
 * @typedef {object} Scene
 * @property {Round} round
 * @property {number} position
 * @property {Entry} current
 * @property {Entry[]} route The path from the root to `current`.
 * @property {Entry} [partner] The node from which the opposite search reached `current`.
 * @property {boolean} solved
 */

const TREE_MARGIN = 20;
const LABELLED_RADIUS = 8;

/**
 * Gives each leaf a column and centres each parent, without recursion: the tree may be very deep.
 * @param {Round} round
 */
function computeLayout({ entries }) {
  /** @type {Map<Entry, number>} */
  const columns = new Map();
  let leafCount = 0;
  const pending = entries.filter((entry) => !entry.parent).reverse();
  for (let entry; (entry = pending.pop());) {
    if (!entry.children.length) columns.set(entry, leafCount++);
    pending.push(...entry.children.toSorted((a, b) => getMoveIndex(b) - getMoveIndex(a)));
  }
  for (const entry of entries.toReversed()) {
    const childColumns = entry.children.map((child) => Number(columns.get(child)));
    if (childColumns.length)
      columns.set(entry, (Math.min(...childColumns) + Math.max(...childColumns)) / 2);
  }
  const depth = entries.reduce((maxDepth, entry) => Math.max(maxDepth, entry.queued.g), 1);
  return { columns, leaves: leafCount, depth };
}

/**
 * Scales the layout of `round` to `size`. Returns the node radius and a position function.
 * @param {Round} round
 * @param {DOMRect} size
 */
function fitTree(round, { width, height }) {
  const { columns, leaves: leafCount, depth } = computeLayout(round);
  const columnWidth = Math.min((width - 2 * TREE_MARGIN) / leafCount, 80);
  const rowHeight = Math.min((height - 2 * TREE_MARGIN) / depth, 70);
  const left = (width - columnWidth * (leafCount - 1)) / 2;
  return {
    round,
    radius: Math.max(Math.min(columnWidth * 0.45, rowHeight * 0.4, 14), 1.5),
    /** @param {Entry} entry */
    getPosition(entry) {
      return [
        left + columnWidth * Number(columns.get(entry)),
        TREE_MARGIN + rowHeight * entry.queued.g,
      ];
    },
  };
}

/**
 * All nodes of one kind form one SVG path, so that thousands of nodes draw quickly.
 * @param {Scene} scene
 * @param {ReturnType<typeof fitTree>} fit
 * @param {(entry: Entry) => string} getLabel
 */
function drawScene(
  { round, position, current, route, partner, solved },
  { radius, getPosition },
  getLabel,
) {
  /** @type {(className: string, entries: Entry[], parent?: Entry) => Element} */
  const renderEdges = (className, entries, parent) => {
    const lines = entries.map(
      (node) => `M${getPosition(node)}L${getPosition(parent || node.parent || node)}`,
    );
    return createSvgElement("path", { class: className, d: lines.join("") });
  };
  /** @type {(className: string, entries: Entry[], size?: number) => Element} */
  const renderDots = (className, entries, size = radius) => {
    const d = entries.map((entry) => `M${getPosition(entry)}h0`).join("");
    return createSvgElement("path", { class: `dots ${className}`, d, "stroke-width": 2 * size });
  };
  const visible = round.entries.filter((entry) => entry.addedAt <= position);
  const removed = visible.filter((entry) => entry.removedAt <= position);
  const highlightClass = solved ? "found" : "current";
  const labels = (radius < LABELLED_RADIUS ? [] : visible).map((entry) => {
    const [x, y] = getPosition(entry);
    const className = entry.removedAt > position || entry === current ? "inverse" : "";
    return createSvgElement(
      "text",
      { x, y, class: className, "font-size": radius * 1.1 },
      getLabel(entry),
    );
  });
  return [
    renderEdges("edges", visible),
    renderEdges(`route ${highlightClass}`, route),
    partner && renderEdges(`route bridge ${highlightClass}`, [current], partner),
    renderDots(
      "expanded",
      removed.filter((entry) => entry.outcome === "expand"),
    ),
    renderDots(
      "dropped",
      removed.filter((entry) => entry.outcome !== "expand"),
    ),
    renderDots(
      "waiting",
      visible.filter((entry) => entry.removedAt > position),
    ),
    renderDots(highlightClass, [current], Math.max(radius * 1.15, 5)),
    ...labels,
  ];
}

/**
 * @param {(entry: Entry) => string} getLabel Used for nodes of at least LABELLED_RADIUS.
 * @param {(entry: Entry) => void} onSelect Is called with a node that was clicked.
 */
export function createSearchTree(getLabel, onSelect) {
  const title = tr("lab.tree", "The search tree");
  const svg = createSvgElement("svg", { class: "tree", role: "img", "aria-label": title });
  /** @type {Scene} */
  let scene;
  /** @type {ReturnType<typeof fitTree> | undefined} */
  let fit;

  function draw() {
    const size = svg.getBoundingClientRect();
    if (!size.width) return;
    if (fit?.round !== scene.round) fit = fitTree(scene.round, size);
    setChildren(svg, ...drawScene(scene, fit, getLabel));
  }

  const root = createElement("div", "", svg);
  root.addEventListener("click", ({ clientX, clientY }) => {
    const { left, top } = svg.getBoundingClientRect();
    let [nearest, minDistance] = [scene.current, TREE_MARGIN];
    for (const entry of scene.round.entries) {
      if (!fit || entry.addedAt > scene.position) break;
      const [x, y] = fit.getPosition(entry);
      const distance = Math.hypot(left + x - clientX, top + y - clientY);
      if (distance < minDistance) [nearest, minDistance] = [entry, distance];
    }
    if (nearest !== scene.current) onSelect(nearest);
  });
  new ResizeObserver(() => {
    fit = undefined;
    draw();
  }).observe(root);

  return {
    root,
    /** @param {Scene} next */
    show(next) {
      scene = next;
      draw();
    },
  };
}
