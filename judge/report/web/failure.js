/* One failed test: what went wrong, on the board and in the files. */

import { createBoard } from "./board.js";
import { createElement } from "./dom.js";
import { renderMessage } from "./message_view.js";
import { formatMessage, tr } from "./messages.js";
import { createPlayer } from "./player.js";
import { capitalise, formatOutcome, getSeverity } from "./record.js";
import { renderKeyHelp } from "./playback_controls.js";

/** @typedef {import("./record.js").Problem} Problem */
/** @typedef {import("./record.js").Test} Test */
/** @typedef {import("./record.js").Replay} Replay */

/** @type {Record<string, string>} */
const WRONG_MOVE_NOTES = {
  "not-shortest": tr("failure.not-shortest", "no shortest path goes this way."),
  "not-first-shortest": tr("failure.not-first", "the first shortest path goes another way."),
  "not-search-path": tr("failure.not-search", "the required search goes another way."),
};

const FAILURE_TITLES = {
  student: {
    answer: tr("failure.your-answer", "Your answer"),
    output: tr("failure.your-output", "Your output"),
  },
  teacher: {
    answer: tr("failure.student-answer", "A student's answer"),
    output: tr("failure.student-output", "A student's output"),
  },
};

/**
 * @param {string} title
 * @param {Replay} replay
 * @param {number[]} tiles
 * @param {string} className
 */
function renderStaticBoard(title, replay, tiles, className) {
  return createElement(
    "div",
    className,
    createElement("h3", "", title),
    createBoard(replay, tiles).root,
  );
}

/**
 * @param {Problem} problem
 * @param {Test} test
 * @param {Replay} replay
 * @param {string} title The title of the board that replays the submission's moves.
 */
function renderReplay({ letters }, { move, reason = "" }, replay, title) {
  const { start, moves, cut, solution, words } = replay;
  const commonOptions = { layout: replay, start, letters, words, byTile: replay.by_tile };
  const note = WRONG_MOVE_NOTES[reason] || tr("failure.wrong-here", "the answer goes wrong here.");
  const maxMoves = replay.max_moves;
  const pastLimit = maxMoves !== undefined && {
    move: maxMoves + 1,
    note: tr("failure.past-limit", "this is past the limit of %d {move|moves}.", maxMoves),
  };
  const wrongMove = pastLimit || (move ? { move, note } : undefined);
  const players = [];
  if (moves !== undefined) {
    players.push(
      createPlayer({ ...commonOptions, title, moves, isTruncated: cut, wrongMove, maxMoves }),
    );
  }
  if (solution !== undefined) {
    const name = replay.shortest
      ? tr("failure.shortest-solution", "A shortest solution")
      : tr("failure.solution", "A solution");
    players.push(createPlayer({ ...commonOptions, title: name, moves: solution }));
  }
  const goalClass = players.length ? "static-board goal" : "static-board";
  const boards = createElement(
    "div",
    Math.max(replay.rows, replay.columns) > 5 ? "boards large" : "boards",
    !players.length &&
      renderStaticBoard(tr("failure.start", "The start"), replay, start, "static-board"),
    ...players.map((player) => player.root),
    renderStaticBoard(tr("failure.goal", "The goal"), replay, replay.goal, goalClass),
  );
  return createElement("div", "replay", boards, players.length > 0 && renderKeyHelp());
}

/**
 * @param {string} title
 * @param {string} text
 */
export function renderExcerpt(title, text) {
  const lines = text.replace(/\r\n/g, "\n");
  const placeholder = lines
    ? tr("excerpt.blank-space", "(only blank space)")
    : tr("excerpt.nothing", "(nothing)");
  const contents = lines.trim()
    ? createElement("pre", { tabindex: 0 }, lines)
    : createElement("pre", "muted", placeholder);
  return createElement("figure", "excerpt", createElement("figcaption", "", title), contents);
}

/**
 * Returns the message and its hint, if any, as separate sentences.
 * @param {Test} test
 */
function splitMessage(test) {
  const text = formatMessage(test);
  const isEnglish = text === test.message;
  const hintOffset = text.lastIndexOf(isEnglish ? "Hint: " : tr("failure.hint-label", "Hint: "));
  const fullStop = isEnglish ? "." : tr("failure.full-stop", ".");
  const parts =
    hintOffset > 0 ? [text.slice(0, hintOffset).trim(), text.slice(hintOffset)] : [text];
  return parts.map((part) => capitalise(part) + (/[^.?!。？！]$/.test(part) ? fullStop : ""));
}

/**
 * @param {Problem} problem
 * @param {Test} test
 * @param {"student" | "teacher"} audience
 */
export function renderFailure(problem, test, audience) {
  const titles = FAILURE_TITLES[audience];
  const heading = tr("failure.place", "%s on %s", formatOutcome(problem, test), test.name);
  const message = createElement(
    "div",
    `callout ${getSeverity(test.verdict)}`,
    createElement("strong", "", heading),
    ...splitMessage(test).map((text) => createElement("p", "", ...renderMessage(text))),
  );
  if (!test.evidence) return message;
  const { input, output, answer, errors, replay } = test.evidence;
  const movesTitle =
    test.reason === "not-consistent" ? tr("failure.the-move", "The move") : titles.answer;
  const files = createElement(
    "div",
    "excerpts",
    renderExcerpt(tr("failure.input", "Input"), input),
    renderExcerpt(titles.output, output),
    renderExcerpt(tr("failure.jury-output", "The jury's output"), answer),
  );
  return createElement(
    "div",
    "failure",
    message,
    replay && renderReplay(problem, test, replay, movesTitle),
    test.evidence.arguments &&
      renderExcerpt(tr("failure.arguments", "Arguments"), test.evidence.arguments),
    files,
    errors && renderExcerpt(tr("failure.standard-error", "Standard error"), errors),
  );
}
