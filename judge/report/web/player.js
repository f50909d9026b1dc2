/* Plays a path on a board. */

import { createBoard, getNeighbour } from "./board.js";
import { createElement, setChildren } from "./dom.js";
import { tr } from "./messages.js";
import { createPlayback } from "./playback_controls.js";

/**
 * @typedef {object} PlayerOptions
 * @property {string} title
 * @property {import("./board.js").Layout} layout
 * @property {number[]} start
 * @property {string} moves Of the blank, in "udlr". The first that leaves the board ends the path.
 * @property {string} [letters] The problem's letters for "udlr".
 * @property {string[]} [words] The problem's words for "udlr", if it uses words.
 * @property {boolean} [byTile] Moves are named by the tile that slides.
 * @property {number} [maxMoves] The problem's limit, if the path is longer.
 * @property {boolean} [isTruncated] The path continues beyond `moves`.
 * @property {{move: number, note: string}} [wrongMove] The 1-based move at which playback stops.
 *   It is `moves.length + 1` if the answer names a tile or a board that no legal move produces.
 */

const MOVES_PER_PAGE = 32;

/** @type {Record<string, string>} */
const DIRECTIONS = {
  u: tr("player.up", "up"),
  d: tr("player.down", "down"),
  l: tr("player.left", "left"),
  r: tr("player.right", "right"),
};

/**
 * Returns the blank's cell before each legal move and after the last.
 * @param {PlayerOptions} options
 */
function traceBlank({ layout, start, moves }) {
  const cells = [start.indexOf(0)];
  for (const move of moves) {
    const next = getNeighbour(layout, cells[cells.length - 1], move);
    if (next < 0) break;
    cells.push(next);
  }
  return cells;
}

/**
 * @param {number[]} start
 * @param {number[]} cells From traceBlank.
 */
function applyMoves(start, cells) {
  const tiles = start.slice();
  for (let step = 1; step < cells.length; step++) {
    tiles[cells[step - 1]] = tiles[cells[step]];
    tiles[cells[step]] = 0;
  }
  return tiles;
}

/**
 * Returns [severity, message] for the last position.
 * @param {PlayerOptions} options
 * @param {number[]} tiles
 */
function describeEnd({ layout, moves, isTruncated, wrongMove, maxMoves }, tiles) {
  const count = moves.length;
  if (isTruncated) return ["", tr("player.cut", "Only the first %d moves are shown.", count)];
  const misplacedCount = tiles.filter((tile, cell) => tile && tile !== layout.goal[cell]).length;
  if (misplacedCount) {
    return [
      "error",
      tr("player.astray", "The path ends with %d {tile|tiles} out of place.", misplacedCount),
    ];
  }
  if (maxMoves !== undefined) {
    return [
      "error",
      tr("player.too-long", "At the goal after %d {move|moves}; the limit is %d.", count, maxMoves),
    ];
  }
  return [
    wrongMove ? "" : "success",
    tr("player.at-goal", "At the goal after %d {move|moves}.", count),
  ];
}

/**
 * Returns each move in the problem's notation.
 * @param {PlayerOptions} options
 * @param {number[]} cells From traceBlank.
 */
function getMoveNames({ layout, start, moves, letters = "udlr", words, byTile }, cells) {
  if (!byTile) return [...moves].map((move) => (words || letters)["udlr".indexOf(move)]);
  const names = layout.tile_names?.split(" ") ?? [];
  const tiles = start.slice();
  return cells.slice(1).map((cell, step) => {
    const tile = tiles[cell];
    tiles[cells[step]] = tile;
    return names[tile - 1] || String(tile);
  });
}

/**
 * Renders the page of MOVES_PER_PAGE moves that contains `position`.
 * @param {string[]} moves From getMoveNames.
 * @param {number} position
 * @param {number} wrongMoveNumber
 * @param {number} maxMoves
 */
function renderPath(moves, position, wrongMoveNumber, maxMoves = Infinity) {
  const first = Math.floor(Math.max(position - 1, 0) / MOVES_PER_PAGE) * MOVES_PER_PAGE;
  const spans = moves.slice(first, first + MOVES_PER_PAGE).map((name, index) => {
    const number = first + index + 1;
    const span = createElement("span", { "data-move": number }, name);
    span.classList.toggle("done", number < position);
    span.classList.toggle("current", number === position);
    span.classList.toggle("wrong", number === wrongMoveNumber);
    span.classList.toggle("past-limit", number > maxMoves);
    return span;
  });
  return [first > 0 && "…", ...spans, first + MOVES_PER_PAGE < moves.length && "…"];
}

/** @param {PlayerOptions} options */
export function createPlayer(options) {
  const { title, layout, start, moves, wrongMove } = options;
  const cells = traceBlank(options);
  const illegalMove = cells.length <= moves.length ? cells.length : 0;
  const length = illegalMove || moves.length;
  const wrongMoveNumber =
    illegalMove || (wrongMove && wrongMove.move <= length ? wrongMove.move : 0);

  const names = getMoveNames(options, cells);

  const board = createBoard(layout, start);
  const className = options.words || options.byTile ? "path spaced" : "path";
  const path = createElement("p", { class: className, "aria-hidden": "true" });
  const status = createElement("p", { role: "status" });
  const root = createElement("div", { class: "player", role: "group", "aria-label": title });

  /**
   * @param {number} position
   * @param {number[]} tiles
   */
  function describePosition(position, tiles) {
    const direction = DIRECTIONS[moves[position - 1]];
    if (position && position === illegalMove) {
      return [
        "error",
        tr("player.illegal", "Move %d: the blank cannot go %s.", position, direction),
      ];
    }
    if (position === length && options.maxMoves !== undefined && !options.isTruncated) {
      return describeEnd(options, tiles);
    }
    if (wrongMove && position && position === wrongMoveNumber) {
      return ["error", tr("player.fault", "Move %d: %s", position, wrongMove.note)];
    }
    if (position === length && !options.isTruncated && wrongMove && wrongMove.move === length + 1) {
      return ["error", tr("player.no-move", "Move %d of the answer is no legal move.", length + 1)];
    }
    if (position === length) return describeEnd(options, tiles);
    if (position === 0) return ["", tr("player.start", "The start.")];
    if (illegalMove || options.isTruncated) {
      return ["", tr("player.move", "Move %d: the blank goes %s.", position, direction)];
    }
    return [
      "",
      tr("player.move-of", "Move %d of %d: the blank goes %s.", position, length, direction),
    ];
  }

  /**
   * @param {number} position
   * @param {boolean} playing
   */
  function show(position, playing) {
    const tiles = applyMoves(start, cells.slice(0, position + 1));
    if (!position || position !== wrongMoveNumber) board.show(tiles);
    else if (illegalMove) board.show(tiles, { wall: moves[position - 1] });
    else board.show(tiles, { tile: tiles[cells[position - 1]] });
    const [severity, message] = describePosition(position, tiles);
    status.className = `status ${severity}`;
    status.setAttribute("aria-live", playing ? "off" : "polite");
    setChildren(status, message);
    setChildren(path, ...renderPath(names, position, wrongMoveNumber, options.maxMoves));
  }

  const playback = createPlayback({ length, show, scope: root, stop: wrongMoveNumber || length });
  path.addEventListener("click", ({ target }) => {
    const move = target instanceof HTMLElement && target.dataset.move;
    if (move) playback.seek(Number(move));
  });
  setChildren(
    root,
    createElement("h3", "", title),
    board.root,
    status,
    length > 0 && playback.root,
    path,
  );
  return { root, seek: playback.seek };
}
