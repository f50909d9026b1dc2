/* A line chart of cost against depth, with a logarithmic y axis. */

import { createElement, createSvgElement, setChildren } from "../../judge/report/web/dom.js";
import { tr } from "../../judge/report/web/messages.js";
import { formatNumber } from "./labels.js";

/**
 * @typedef {object} Point
 * @property {number} depth
 * @property {number} value Above 0.
 * @property {boolean} stopped The search hit its limit, so `value` is a lower bound.
 *
 * @typedef {object} Series
 * @property {string} title
 * @property {boolean} optimal The search always finds a shortest path; if not, its line is dashed.
 * @property {Point[]} points
 */

const MARGIN = { left: 66, right: 16, top: 12, bottom: 44 };
/* Marker shapes distinguish series of similar colours. */
const MARKERS = [
  "m-4.5 0a4.5 4.5 0 1 0 9 0a4.5 4.5 0 1 0-9 0",
  "m-4-4h8v8h-8z",
  "m0-5.5 5.5 9.5h-11z",
  "m0-6 5.5 6-5.5 6-5.5-6z",
  "m0 5.5 5.5-9.5h-11z",
];
const CROSS = "m-4.5-4.5 9 9m0-9-9 9";

/**
 * @param {number} index Of the series.
 * @param {number} x
 * @param {number} y
 * @param {boolean} stopped
 */
function renderMarker(index, x, y, stopped) {
  const outline = stopped ? CROSS : MARKERS[index % MARKERS.length];
  return createSvgElement("path", {
    class: stopped ? "cross" : "marker",
    d: `M${x} ${y}${outline}`,
  });
}

/** @param {number} power */
const formatPowerOfTen = (power) =>
  power >= 6 ? `${formatNumber(10 ** (power - 6))}M` : formatNumber(10 ** power, 3);

/**
 * Returns axes that cover `points`, and the scale functions `x` and `y`.
 * @param {Point[]} points
 * @param {number} width
 * @param {number} height
 */
function createAxes(points, width, height) {
  const depths = [...new Set(points.map((point) => point.depth))].sort((a, b) => a - b);
  const logs = points.map((point) => Math.log10(point.value));
  const low = Math.floor(Math.min(...logs));
  const high = Math.max(Math.ceil(Math.max(...logs)), low + 1);
  const [first, last] = [depths[0] - 0.5, depths[depths.length - 1] + 0.5];
  const [right, bottom] = [width - MARGIN.right, height - MARGIN.bottom];
  /** @param {number} depth */
  const x = (depth) => MARGIN.left + ((depth - first) / (last - first)) * (right - MARGIN.left);
  /** @param {number} value */
  const y = (value) => bottom - ((Math.log10(value) - low) / (high - low)) * (bottom - MARGIN.top);

  const root = createSvgElement("g", "axes");
  for (let power = low; power <= high; power++) {
    const gridY = y(10 ** power);
    const labelAttributes = { x: MARGIN.left - 8, y: gridY + 4, "text-anchor": "end" };
    root.append(createSvgElement("path", { d: `M${MARGIN.left} ${gridY}H${right}` }));
    root.append(createSvgElement("text", labelAttributes, formatPowerOfTen(power)));
  }
  let lastLabelX = -Infinity;
  for (const depth of depths) {
    if (x(depth) - lastLabelX < 24) continue;
    lastLabelX = x(depth);
    root.append(createSvgElement("text", { x: lastLabelX, y: bottom + 18 }, depth));
  }
  const middle = { x: (MARGIN.left + right) / 2, y: height - 6 };
  root.append(createSvgElement("text", middle, tr("lab.depth-axis", "Depth: the fewest moves")));
  return { root, x, y };
}

/**
 * Gives a node the colour and the dashes of its series. Hues are spread evenly, so that no two
 * series share one.
 * @param {SVGElement} node
 * @param {Series[]} series
 * @param {number} index
 */
function styleAsSeries(node, series, index) {
  node.classList.add("series");
  node.classList.toggle("dashed", !series[index].optimal);
  const hue = 220 + (360 * index) / series.length;
  node.style.setProperty("--emphasis", `hsl(${hue} 70% ${index % 2 ? 40 : 52}%)`);
  return node;
}

/**
 * @param {Series} series
 * @param {number} index
 * @param {ReturnType<typeof createAxes>} axes
 */
function drawSeries({ title, points }, index, { x, y }) {
  const vertices = points.filter((p) => !p.stopped).map((p) => `${x(p.depth)},${y(p.value)}`);
  const markers = points.map(({ depth, value, stopped }) => {
    const mark = renderMarker(index, x(depth), y(value), stopped);
    const amount = formatNumber(value, value < 10 ? 3 : 0);
    const tooltip = stopped
      ? tr("lab.point-stopped", "%s, depth %d: stopped at %s", title, depth, amount)
      : tr("lab.point", "%s, depth %d: %s", title, depth, amount);
    mark.append(createSvgElement("title", "", tooltip));
    return mark;
  });
  return createSvgElement(
    "g",
    "",
    createSvgElement("polyline", { points: vertices.join(" ") }),
    ...markers,
  );
}

/** @param {...Element} marks */
const renderLegendSample = (...marks) =>
  createSvgElement("svg", { viewBox: "-14 -7 28 14" }, ...marks);
const renderSampleLine = () => createSvgElement("polyline", { points: "-14,0 14,0" });

/**
 * Renders legend entries for dashed lines and for crosses, if `series` has any.
 * @param {Series[]} series
 */
function renderLegendNotes(series) {
  /** @type {(className: string, mark: Element, text: string) => HTMLElement} */
  const renderNote = (className, mark, text) =>
    createElement("li", `muted ${className}`, renderLegendSample(mark), text);
  return [
    series.some(({ optimal }) => !optimal) &&
      renderNote("series dashed", renderSampleLine(), tr("lab.not-optimal", "need not be optimal")),
    series.some(({ points }) => points.some((point) => point.stopped)) &&
      renderNote("series", renderMarker(0, 0, 0, true), tr("lab.at-limit", "stopped at its limit")),
  ];
}

/** The SVG is redrawn on resize, not scaled, so that text stays legible on a narrow screen. */
export function createPlot() {
  const svg = createSvgElement("svg", { class: "plot", role: "img" });
  const legend = createElement("ul", "legend small");
  /** @type {Series[]} */
  let series = [];
  /** @type {Set<number>} */
  const hidden = new Set();
  let highlighted = -1;

  function draw() {
    const { width, height } = svg.getBoundingClientRect();
    const shown = [...series.keys()].filter((index) => !hidden.has(index));
    const points = shown.flatMap((index) => series[index].points);
    if (!width || !points.length) return setChildren(svg);
    const axes = createAxes(points, width, height);
    const lines = shown.map((index) => {
      const line = styleAsSeries(drawSeries(series[index], index, axes), series, index);
      line.classList.toggle("dimmed", shown.includes(highlighted) && index !== highlighted);
      return line;
    });
    setChildren(svg, axes.root, ...lines);
  }

  /** @param {number} index Of a series, or -1 for none. */
  function highlight(index) {
    highlighted = index;
    draw();
  }

  /**
   * Hover or focus highlights series `index`, and a click toggles its visibility.
   * @param {number} index
   */
  function renderLegendButton(index) {
    const sample = renderLegendSample(renderSampleLine(), renderMarker(index, 0, 0, false));
    const button = createElement(
      "button",
      { "aria-pressed": String(!hidden.has(index)) },
      styleAsSeries(sample, series, index),
      series[index].title,
    );
    button.addEventListener("click", () => {
      if (!hidden.delete(index)) hidden.add(index);
      button.setAttribute("aria-pressed", String(!hidden.has(index)));
      draw();
    });
    for (const event of ["mouseenter", "focus"]) {
      button.addEventListener(event, () => highlight(index));
    }
    for (const event of ["mouseleave", "blur"]) button.addEventListener(event, () => highlight(-1));
    return createElement("li", "", button);
  }

  const root = createElement("div", "", svg, legend);
  new ResizeObserver(draw).observe(root);
  return {
    root,
    /**
     * @param {string} label For screen readers.
     * @param {Series[]} next The same searches in the same order each time.
     */
    show(label, next) {
      series = next;
      svg.setAttribute("aria-label", label);
      setChildren(
        legend,
        ...[...series.keys()].map(renderLegendButton),
        ...renderLegendNotes(series),
      );
      draw();
    },
  };
}
