/* A board whose tiles slide. Of a large board, only a viewport around the blank is shown. */

import { createElement, setChildren, setCssVariables } from "./dom.js";
import { tr } from "./messages.js";

/**
 * @typedef {object} Layout
 * @property {number} rows
 * @property {number} columns
 * @property {number[]} goal Tiles are listed row by row, and 0 is the blank.
 * @property {string} [tile_names] The names of the tiles from 1 on, with spaces between.
 */

/**
 * @typedef {object} Marks
 * @property {string} [wall] The side, one of "udlr", on which the blank has hit the edge.
 * @property {number} [tile] A tile that should not have moved.
 */

const MAX_VIEWPORT_SIDE = 10;

/** @type {Record<string, [number, number]>} */
const STEPS = { u: [-1, 0], d: [1, 0], l: [0, -1], r: [0, 1] };

/**
 * Returns the cell adjacent to `cell` in direction `move`, one of "udlr", or -1 at the edge.
 * @param {Layout} layout
 * @param {number} cell
 * @param {string} move
 */
export function getNeighbour({ rows, columns }, cell, move) {
  const row = Math.floor(cell / columns) + STEPS[move][0];
  const column = (cell % columns) + STEPS[move][1];
  return row < 0 || row >= rows || column < 0 || column >= columns ? -1 : row * columns + column;
}

/**
 * Returns the viewport's new `start` on one axis, so that `blank` is inside its edge cells.
 * @param {number} start
 * @param {number} blank
 * @param {number} shown
 * @param {number} side
 */
function scrollViewport(start, blank, shown, side) {
  const isVisible = blank >= start && blank < start + shown;
  const centred = isVisible ? start : blank - Math.floor(shown / 2);
  const withMargin = Math.min(Math.max(centred, blank - shown + 2), blank - 1);
  return Math.min(Math.max(withMargin, 0), side - shown);
}

/**
 * Tiles in their goal cells are highlighted. CSS sets the size, through --board-size.
 * @param {Layout} layout
 * @param {number[]} start
 */
export function createBoard({ rows, columns, goal, tile_names }, start) {
  const names = tile_names?.split(" ") ?? [];
  /** @param {number} tile */
  const getTileName = (tile) => names[tile - 1] || String(tile);
  const height = Math.min(rows, MAX_VIEWPORT_SIDE);
  const width = Math.min(columns, MAX_VIEWPORT_SIDE);
  const blankNode = createElement("div", "blank");
  const layer = createElement("div", "tiles", blankNode);
  const frame = setCssVariables(createElement("div", { class: "board", role: "img" }, layer), {
    rows: height,
    columns: width,
    digits: Math.max(getTileName(rows * columns - 1).length, ...names.map((name) => name.length)),
  });
  const caption = height * width < rows * columns && createElement("p", "muted small");
  /** @type {Map<number, HTMLElement>} */
  let nodes = new Map();
  let top = 0;
  let left = 0;

  /** @param {number} tile */
  const getTileNode = (tile) =>
    nodes.get(tile) ||
    layer.appendChild(createElement("div", "tile", createElement("span", "", getTileName(tile))));

  /**
   * Slides the tiles to a new position.
   * @param {number[]} tiles
   * @param {Marks} marks
   */
  function show(tiles, marks = {}) {
    const blank = tiles.indexOf(0);
    top = scrollViewport(top, Math.floor(blank / columns), height, rows);
    left = scrollViewport(left, blank % columns, width, columns);
    const shown = new Map();
    const rowLabels = [];
    for (let row = top; row < top + height; row++) {
      for (let column = left; column < left + width; column++) {
        const tile = tiles[row * columns + column];
        const node = setCssVariables(tile ? getTileNode(tile) : blankNode, { row, column });
        node.classList.toggle("correct", tile === goal[row * columns + column]);
        node.classList.toggle("wrong", tile === marks.tile);
        if (tile) shown.set(tile, node);
      }
      const cells = tiles.slice(row * columns + left, row * columns + left + width);
      const cellNames = cells.map((tile) =>
        tile ? getTileName(tile) : tr("board.blank", "blank"),
      );
      rowLabels.push(cellNames.join(" "));
    }
    for (const [tile, node] of nodes) if (!shown.has(tile)) node.remove();
    nodes = shown;
    blankNode.dataset.wall = marks.wall || "";
    setCssVariables(layer, { top, left });
    frame.setAttribute("aria-label", rowLabels.join(", "));
    if (caption) {
      const bounds = [top + 1, top + height, left + 1, left + width, rows, columns];
      setChildren(caption, tr("board.window", "Rows %d–%d, columns %d–%d of %d×%d", ...bounds));
    }
  }

  show(start);
  return { root: createElement("div", "board-container", frame, caption), show };
}
