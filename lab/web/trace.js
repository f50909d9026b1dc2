/* The page of `lab trace`. */

import "./lab.css";
import { createBoard } from "../../judge/report/web/board.js";
import {
  createElement, readPageData, renderCard, renderPageHeader, setChildren, showPage,
} from "../../judge/report/web/dom.js";
import { tr } from "../../judge/report/web/messages.js";
import { createPlayer } from "../../judge/report/web/player.js";
import { createPlayback, renderKeyHelp } from "../../judge/report/web/playback_controls.js";
import { formatMethod, formatNumber } from "./labels.js";
import { getFrontier, getPathToRoot, replaySteps } from "./replay.js";
import { createSearchTree } from "./tree.js";

/**
 * @typedef {import("./replay.js").Entry} Entry
 * @typedef {import("./replay.js").Frame} Frame
 *
 * @typedef {object} Recording
 * @property {{rows: number, columns: number}} size
 * @property {string} board
 * @property {string} goal
 * @property {string | null} path
 * @property {number} expanded
 * @property {number} generated
 * @property {import("./replay.js").Step[]} steps
 */

const MAX_FRONTIER_SHOWN = 9;

/**
 * Describes the order in which `search` removes boards from its frontier.
 * @param {string} search
 */
function describeOrder(search) {
  switch (search) {
    case "bfs":
      return tr("lab.order-queue", "A queue: the board that has waited longest goes next.");
    case "bidirectional":
      return tr(
        "lab.order-both-sides",
        "One queue for both sides: the board that has waited longest goes next.",
      );
    case "greedy":
      return tr("lab.order-greedy", "The least f = h goes next.");
    case "astar":
      return tr("lab.order-astar", "The least f = g + h goes next; among equals, the least h.");
    case "weighted":
      return tr(
        "lab.order-weighted",
        "The least f = g + w × h goes next; among equals, the least h.",
      );
    case "idastar":
      return tr(
        "lab.order-idastar",
        "A stack: the board that came last goes next, unless its f = g + h is over the bound.",
      );
    default:
      return tr("lab.order-stack", "A stack: the board that came last goes next.");
  }
}

/** @type {import("./labels.js").Method & Recording} */
const trace = readPageData();
const frames = replaySteps(trace.steps);
const isInformed = trace.heuristic !== null;

/** @param {string} board */
const parseTiles = (board) => board.split(" ").map((tile) => Number(tile) || 0);
const traceLayout = { ...trace.size, goal: parseTiles(trace.goal) };

/** @param {Entry} entry */
function renderCosts({ queued: { g, h, f } }) {
  const shown = isInformed ? { g, h, f } : { g };
  const items = Object.entries(shown).map(([name, value]) =>
    createElement(
      "div",
      "",
      createElement("dt", "", name),
      createElement("dd", "", formatNumber(value, 2)),
    ),
  );
  return createElement("dl", "costs", ...items);
}

/** @param {Frame} frame */
function describeStep({ step, round }) {
  const limit = `${isInformed ? "f" : "g"} = ${round.bound}`;
  switch (step.action) {
    case "start":
      if (round.bound !== undefined) {
        return tr("lab.step-round", "A round begins at the start, and goes up to %s.", limit);
      }
      return step.queued.length > 1
        ? tr("lab.step-both-ends", "The frontier holds the start and the goal.")
        : tr("lab.step-start", "The frontier holds the start.");
    case "expand":
      if (!step.queued.length) {
        return tr("lab.step-no-children", "Expanded, but every child is known already.");
      }
      return tr(
        "lab.step-expand",
        "Expanded, which adds %d {board|boards} to the frontier.",
        step.queued.length,
      );
    case "cut-off":
      return tr("lab.step-cut-off", "Not expanded: this round goes only up to %s.", limit);
    default:
      return trace.search === "bidirectional"
        ? tr("lab.step-meet", "The two searches meet here.")
        : tr("lab.step-goal", "This is the goal.");
  }
}

/**
 * Renders the first MAX_FRONTIER_SHOWN entries of `frontier`.
 * @param {Entry[]} frontier
 * @param {number} position
 */
function renderFrontier(frontier, position) {
  const items = frontier.slice(0, MAX_FRONTIER_SHOWN).map((entry) => {
    const board = createBoard(traceLayout, parseTiles(entry.queued.board));
    const side =
      entry.backward && createElement("p", "muted small", tr("lab.backward", "from the goal"));
    const className = entry.addedAt === position ? "added" : "";
    return createElement("li", className, board.root, renderCosts(entry), side);
  });
  const more = frontier.length - items.length;
  const remaining = tr("lab.frontier-more", "and %s more", formatNumber(more));
  return [...items, more > 0 && createElement("li", "more muted", remaining)];
}

/** @param {number} position */
function getScene(position) {
  const { step, round, entry } = frames[position];
  const solved = step.action === "goal";
  const searchesMet = solved && trace.search === "bidirectional" && trace.path !== "";
  const partner = searchesMet ? frames[position - 1].entry : undefined;
  const route = [...getPathToRoot(entry), ...(partner ? getPathToRoot(partner) : [])];
  return { round, position, current: entry, route, partner, solved };
}

function renderTreeLegend() {
  const lastRound = frames[frames.length - 1].round;
  const keys = [
    ["current", tr("lab.key-current", "current")],
    ["waiting", tr("lab.key-waiting", "in the frontier")],
    ["expanded", tr("lab.key-expanded", "expanded")],
  ];
  if (lastRound.entries.some((entry) => entry.outcome === "replaced")) {
    keys.push(["dropped", tr("lab.key-replaced", "found by a shorter way")]);
  }
  if (lastRound.bound !== undefined) keys.push(["dropped", tr("lab.key-cut-off", "cut off")]);
  const hint = tr(
    "lab.tree-hint",
    "A small tree shows %s. Click a node to go to its step.",
    isInformed ? "f" : "g",
  );
  const items = keys.map(([className, text]) => createElement("li", `key ${className}`, text));
  return createElement("ul", "legend small", ...items, createElement("li", "muted", hint));
}

function createStepper() {
  const board = createBoard(traceLayout, parseTiles(trace.board));
  const progress = createElement("h2", "progress");
  const currentCosts = createElement("div");
  const status = createElement("p", { role: "status" });
  const frontierTitle = createElement("h2");
  const frontierList = createElement("ol", "frontier");
  const label = tr("lab.search", "Search");
  const root = createElement("div", { class: "stepper", role: "group", "aria-label": label });
  const tree = createSearchTree(
    (entry) => formatNumber(entry.queued.f),
    (entry) => playback.seek(entry.outcome ? entry.removedAt : entry.addedAt),
  );

  /**
   * @param {number} position
   * @param {boolean} playing
   */
  function show(position, playing) {
    const frame = frames[position];
    const frontier = getFrontier(trace.search, frame.round, position);
    const stopped = trace.path === null && position === frames.length - 1;
    board.show(parseTiles(frame.entry.queued.board));
    const [expandedCount, totalCount] = [
      formatNumber(frame.expanded),
      formatNumber(trace.expanded),
    ];
    setChildren(progress, tr("lab.progress", "%s of %s expanded", expandedCount, totalCount));
    setChildren(currentCosts, renderCosts(frame.entry));
    const isGoal = frame.step.action === "goal";
    status.className = `status ${stopped ? "warning" : isGoal ? "success" : ""}`;
    status.setAttribute("aria-live", playing ? "off" : "polite");
    const atLimit = tr("lab.step-stopped", "The search was stopped here, at its limit.");
    setChildren(status, stopped ? atLimit : describeStep(frame));
    setChildren(
      frontierTitle,
      tr("lab.frontier-size", "Frontier: %d {board|boards}", frontier.length),
    );
    setChildren(frontierList, ...renderFrontier(frontier, position));
    tree.show(getScene(position));
  }

  const playback = createPlayback({ length: frames.length - 1, show, scope: root });
  const current = [progress, board.root, currentCosts, status, playback.root];
  const outlined = tr("lab.new-outlined", "New boards are outlined.");
  const rule = createElement("p", "muted small", describeOrder(trace.search), " ", outlined);
  setChildren(
    root,
    createElement("section", "card static-board current-card", ...current),
    createElement("section", "card frontier-card", frontierTitle, frontierList, rule),
    createElement("section", "card tree-card", tree.root, renderTreeLegend()),
  );
  return root;
}

function renderPathCard() {
  if (trace.path === null) return null;
  const start = parseTiles(trace.board);
  const title = tr("lab.path-length", "%d {move|moves}", trace.path.length);
  const player = createPlayer({ title, layout: traceLayout, start, moves: trace.path });
  return renderCard(tr("lab.path", "The path that it found"), player.root);
}

function showTrace() {
  const counts = tr(
    "lab.work",
    "%d {node|nodes} expanded, %d generated",
    trace.expanded,
    trace.generated,
  );
  const stopped =
    trace.path === null && createElement("span", "badge warning", tr("lab.stopped", "stopped"));
  const stepper = createStepper();
  document.title = tr("lab.trace-title", "A search, step by step");
  showPage(
    renderPageHeader(counts, formatMethod(trace), stopped),
    stepper,
    renderKeyHelp(),
    renderPathCard(),
  );
  stepper.focus({ preventScroll: true });
}

showTrace();
