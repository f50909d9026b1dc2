/* Reconstructs the state of a recorded search after each step. */

/**
 * @typedef {object} Queued
 * @property {number} node
 * @property {string} board
 * @property {number | null} parent
 * @property {string | null} move
 * @property {number} g
 * @property {number} h
 * @property {number} f
 *
 * @typedef {object} Step
 * @property {"start" | "expand" | "cut-off" | "goal"} action
 * @property {number} [node]
 * @property {number} [bound]
 * @property {Queued[]} queued
 */

/**
 * An entry of the frontier. A board that is reached by a shorter path gets a new entry.
 * @typedef {object} Entry
 * @property {Queued} queued
 * @property {Entry | undefined} parent
 * @property {Entry[]} children
 * @property {boolean} backward It descends from the goal.
 * @property {number} addedAt The step at which it joined the frontier.
 * @property {number} removedAt The step at which it left.
 * @property {string} outcome The action of that step, or "replaced".
 *
 * @typedef {object} Round One iteration: from a "start" step to the next.
 * @property {number | undefined} bound
 * @property {Entry[]} entries
 *
 * @typedef {object} Frame
 * @property {Step} step
 * @property {Round} round
 * @property {Entry} entry The entry that the step acts on.
 * @property {number} expanded The number of nodes expanded up to this step.
 */

/** @type {(entry: Entry, removedAt: number, outcome: string) => Entry} */
const removeEntry = (entry, removedAt, outcome) => Object.assign(entry, { removedAt, outcome });

/** @param {Step[]} steps */
export function replaySteps(steps) {
  /** @type {Round} */
  let round;
  /** @type {Entry[]} By node. */
  let latest = [];
  let expanded = 0;

  /** @type {(queued: Queued, position: number) => void} */
  function addEntry(queued, position) {
    const parent = queued.parent === null ? undefined : latest[queued.parent];
    const backward = parent ? parent.backward : round.entries.length > 0;
    const lifetime = { addedAt: position, removedAt: Infinity, outcome: "" };
    const entry = /** @type {Entry} */ ({ queued, parent, children: [], backward, ...lifetime });
    const previous = latest[queued.node];
    if (previous && !previous.outcome) removeEntry(previous, position, "replaced");
    parent?.children.push(entry);
    latest[queued.node] = entry;
    round.entries.push(entry);
  }

  return steps.map((step, position) => {
    if (step.action === "start") [round, latest] = [{ bound: step.bound, entries: [] }, []];
    for (const queued of step.queued) addEntry(queued, position);
    const entry = latest[step.node || 0];
    if (step.action !== "start") removeEntry(entry, position, step.action);
    if (step.action === "expand") expanded++;
    return /** @type {Frame} */ ({ step, round, entry, expanded });
  });
}

/** @param {Entry} entry */
export const getMoveIndex = (entry) => "udlr".indexOf(entry.queued.move || "u");

/**
 * Returns the frontier after step `position`, in the order of removal.
 * @param {string} search
 * @param {Round} round
 * @param {number} position
 */
export function getFrontier(search, round, position) {
  const lifetime = round.entries.filter(
    (entry) => entry.addedAt <= position && position < entry.removedAt,
  );
  if (["bfs", "bidirectional"].includes(search)) return lifetime;
  if (["dfs", "ids", "idastar"].includes(search)) {
    return lifetime.sort((a, b) => b.addedAt - a.addedAt || getMoveIndex(a) - getMoveIndex(b));
  }
  return lifetime.sort(({ queued: a }, { queued: b }) => a.f - b.f || a.h - b.h || b.node - a.node);
}

/**
 * Returns `entry` and its ancestors.
 * @param {Entry} entry
 */
export function getPathToRoot(entry) {
  const path = [entry];
  for (let ancestor = entry.parent; ancestor; ancestor = ancestor.parent) path.push(ancestor);
  return path;
}
