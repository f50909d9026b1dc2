/* Renders a message as DOM nodes. */

import { createElement } from "./dom.js";

const TILE_PATTERN = "(?:\\d+|[A-Za-z_.*#])";
const ROW_PATTERN = `${TILE_PATTERN}(?: ${TILE_PATTERN})*`;
/** Captures the preceding character, and a board such as "1 2 3 / 4 5 6 / 7 8 x". */
const BOARD_PATTERN = new RegExp(`(^|[^\\w'])(${ROW_PATTERN}(?: / ${ROW_PATTERN})+)(?!\\w)`);

/**
 * Keeps each board in the text on one line or, if it is too long, breaks it only between rows.
 * @param {string} text
 */
export function renderMessage(text) {
  return text.split(BOARD_PATTERN).map((chunk, index) => {
    if (index % 3 < 2) return chunk;
    const rows = chunk.replace(/ \/ /g, " /\n").split("\n");
    const spans = rows.flatMap((row, rowIndex) => [
      rowIndex > 0 && " ",
      createElement("span", "", row),
    ]);
    return createElement("span", "board-text", ...spans);
  });
}
