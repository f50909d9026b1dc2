/* Play, pause, step and seek over numbered steps, by buttons and by keyboard. */

import { createElement, createSvgElement, setChildren } from "./dom.js";
import { tr, trNodes } from "./messages.js";

const ICONS = {
  start: "M6 5h2.5v14H6zM19 5v14l-9.5-7z",
  back: "M15.5 4.5 17.3 6.3 11.6 12l5.7 5.7-1.8 1.8L8 12z",
  play: "M8 4.5v15l12-7.5z",
  pause: "M6.5 5h4v14h-4zM13.5 5h4v14h-4z",
  forward: "M8.5 4.5 6.7 6.3 12.4 12l-5.7 5.7 1.8 1.8L16 12z",
  end: "M15.5 5H18v14h-2.5zM5 5v14l9.5-7z",
};

/**
 * @param {HTMLElement} button
 * @param {keyof typeof ICONS} icon
 * @param {string} label
 */
function setIcon(button, icon, label) {
  const path = createSvgElement("path", { d: ICONS[icon] });
  setChildren(
    button,
    createSvgElement("svg", { viewBox: "0 0 24 24", "aria-hidden": "true" }, path),
  );
  button.setAttribute("aria-label", label);
  button.title = label;
}

/**
 * @param {keyof typeof ICONS} icon
 * @param {string} label
 * @param {() => void} action
 */
function renderIconButton(icon, label, action) {
  const button = createElement("button", `control ${icon}`);
  setIcon(button, icon, label);
  button.addEventListener("click", action);
  return button;
}

/**
 * Handles the keys of `actions` while the focus is within `scope`.
 * @param {HTMLElement} scope
 * @param {Record<string, () => void>} actions By key.
 */
function bindKeys(scope, actions) {
  scope.tabIndex = 0;
  scope.addEventListener("keydown", (event) => {
    // A click leaves the focus on a control such as "Step back", and Space must still play.
    const pressesButton =
      event.key === " " &&
      event.target instanceof HTMLButtonElement &&
      !event.target.closest(".playback");
    const hasModifier = event.altKey || event.ctrlKey || event.metaKey;
    if (!(event.key in actions) || pressesButton || hasModifier) return;
    event.preventDefault();
    actions[event.key]();
  });
}

/**
 * @typedef {object} PlaybackOptions
 * @property {number} length Positions run from 0 to this.
 * @property {(position: number, playing: boolean) => void} show First called synchronously with 0.
 * @property {HTMLElement} scope Receives the keyboard shortcuts.
 * @property {number} [stop] A position at which playback and the jump to the end pause.
 */

/** @param {PlaybackOptions} options */
export function createPlayback({ length, show, scope, stop = length }) {
  // A short sequence plays slowly enough to follow; a long one plays faster.
  const interval = Math.min(420, Math.max(40, 20000 / length));
  let position = 0;
  let timer = 0;
  const getNextStop = () => (position < stop ? stop : length);

  /**
   * @param {number} target
   * @param {boolean} playing
   */
  function seek(target, playing = false) {
    position = Math.min(Math.max(target, 0), length);
    clearTimeout(timer);
    timer = playing ? window.setTimeout(advance, interval) : 0;
    if (playing) setIcon(playButton, "pause", tr("player.pause", "Pause"));
    else setIcon(playButton, "play", tr("player.play", "Play"));
    scope.style.setProperty("--slide", `${playing ? Math.min(220, interval) : 220}ms`);
    slider.value = String(position);
    show(position, playing);
  }

  function advance() {
    seek(position + 1, position + 1 < getNextStop() && scope.isConnected);
  }

  function toggle() {
    if (timer) seek(position);
    else if (position < length) advance();
    else seek(0, length > 0);
  }

  const seekStart = () => seek(0);
  const stepBack = () => seek(position - 1);
  const stepForward = () => seek(position + 1);
  const seekEnd = () => seek(getNextStop());
  bindKeys(scope, {
    " ": toggle,
    Home: seekStart,
    ArrowLeft: stepBack,
    ArrowRight: stepForward,
    End: seekEnd,
  });

  const label = tr("player.step", "Step");
  const slider = createElement("input", {
    type: "range",
    min: 0,
    max: length,
    "aria-label": label,
  });
  slider.addEventListener("input", () => seek(slider.valueAsNumber));
  const playButton = renderIconButton("play", tr("player.play", "Play"), toggle);
  const buttons = [
    renderIconButton("start", tr("player.to-start", "To the start"), seekStart),
    renderIconButton("back", tr("player.back", "Step back"), stepBack),
    playButton,
    renderIconButton("forward", tr("player.forward", "Step forward"), stepForward),
    renderIconButton("end", tr("player.to-end", "To the end"), seekEnd),
  ];
  seek(0);
  return {
    root: createElement("div", "playback", createElement("div", "", ...buttons), slider),
    seek,
  };
}

/** A line that explains the colours and the keys. */
export function renderKeyHelp() {
  /** @param {string} name */
  const renderKey = (name) => createElement("kbd", "", name);
  const nodes = trNodes(
    "player.keys",
    "Blue tiles are in place. Click a board, then %s plays, %s%s step, %s%s jump.",
    ...[tr("player.space-key", "Space"), "←", "→", "Home", "End"].map(renderKey),
  );
  return createElement("p", "keys muted small", ...nodes);
}
