// A line chart over the rounds. Each line is named at its end, so no colour has to be looked up.

import { h, memo, redraw } from "affray/dom.js";
import { spreadAlong } from "affray/field/overlap.js";
import { sideClass } from "affray/field/token.js";
import { shortened } from "affray/text.js";

const MARGIN = { left: 42, right: 112, top: 12, bottom: 26 };
const LABEL_HEIGHT = 14;
const DASHES = ["", "7 3", "2 3", "10 3 2 3"];

export class Chart {
  #width = 520;
  #plot = memo(plot);

  /** @param {string} title @param {string} unit @param {number} [ceiling] */
  constructor(title, unit, ceiling) {
    this.title = title;
    this.unit = unit;
    this.ceiling = ceiling;
  }

  /**
   * @param {Series[]} series @param {string[]} sides @param {number} marked The point to mark.
   * @param {string[]} [labels] One for each point. Without them, a point is the end of a round.
   */
  view(series, sides, marked, labels) {
    const { lines, xOf, height } = this.#plot(series, sides, this.#width, this, labels);
    const created = (/** @type {Element} */ svg) =>
      new ResizeObserver(([{ contentRect }]) => {
        const rem = parseFloat(getComputedStyle(svg).fontSize);
        this.#width = Math.max(280, (contentRect.width * 15) / rem);
        requestAnimationFrame(redraw);
      }).observe(svg);
    const props = {
      viewBox: `0 0 ${this.#width} ${height}`,
      role: "img",
      "aria-label": this.title,
    };
    const cursor = h("path.cursor", {
      d: `M${xOf(marked)} ${MARGIN.top}V${height - MARGIN.bottom}`,
    });
    return h("div.chart", { created }, h("svg", props, cursor, lines));
  }
}

/**
 * @param {Series[]} series
 * @param {string[]} sides
 * @param {number} width
 * @param {Chart} chart
 * @param {string[]} [labels]
 */
function plot(series, sides, width, { unit, ceiling }, labels) {
  const height = Math.max(220, series.length * LABEL_HEIGHT + MARGIN.top + MARGIN.bottom);
  const last = Math.max(1, ...series.map(({ first, values }) => first + values.length - 1));
  const most = ceiling ?? Math.max(1, ...series.map(({ values }) => highest(values)));
  const [right, floor] = [width - MARGIN.right, height - MARGIN.bottom];
  /** @param {number} round */
  const xOf = (round) => MARGIN.left + ((right - MARGIN.left) * Math.min(round, last)) / last;
  /** @param {number} value */
  const yOf = (value) => floor - ((floor - MARGIN.top) * value) / most;
  const axes = [
    steps(most, 5).map((value) => [
      h("path.grid", { d: `M${MARGIN.left} ${yOf(value)}H${right}` }),
      h("text.value", { x: MARGIN.left - 6, y: yOf(value) }, value + unit),
    ]),
    steps(last, (right - MARGIN.left) / 40).map((round) =>
      h("text.round", { x: xOf(round), y: height - 8 }, labels ? labels[round] : round || "Start"),
    ),
  ];
  const ends = series.map(({ values }) => ({ x: yOf(values.findLast(isKnown) ?? 0), y: 0 }));
  const fromTop = [...ends].sort((one, other) => one.x - other.x);
  spreadAlong(fromTop, LABEL_HEIGHT, MARGIN.top, floor);
  const drawn = series.map(({ name, side, first, values }, index) => {
    const fellows = series.slice(0, index).filter((other) => other.side === side).length;
    const dashes = { "stroke-dasharray": DASHES[fellows % DASHES.length] || null };
    const y = ends[index].x;
    return h(
      "g.series",
      { class: sideClass(sides, side) },
      h("title", null, name),
      h("path", {
        d: `${trace(values, (n) => xOf(first + n), yOf)}M${right + 6} ${y}h16`,
        ...dashes,
      }),
      h("text", { x: right + 26, y }, shortened(name, 13)),
    );
  });
  return { lines: h("g", null, axes, drawn), xOf, height };
}

/** @param {number | null} value */
function isKnown(value) {
  return value !== null;
}

/** @param {Series["values"]} values */
function highest(values) {
  return values.reduce((/** @type {number} */ most, value) => Math.max(most, value ?? 0), 0);
}

/**
 * Leaves out the points inside a level stretch.
 * @param {Series["values"]} values
 * @param {(n: number) => number} xOf
 * @param {(n: number) => number} yOf
 */
function trace(values, xOf, yOf) {
  const points = values.map((value, round) => {
    const [before, after] = [values[round - 1] ?? null, values[round + 1]];
    if (value === null || (value === before && value === after)) return "";
    const point = `${xOf(round).toFixed(1)} ${yOf(value).toFixed(1)}`;
    return before === null ? `M${point}h0` : `L${point}`;
  });
  return points.join("");
}

/**
 * Round numbers from 0 to `top`.
 * @param {number} top
 * @param {number} most
 */
function steps(top, most) {
  const power = 10 ** Math.max(0, Math.floor(Math.log10(top / most)));
  const step = power * ([1, 2, 5].find((n) => top / (n * power) <= most) ?? 10);
  return Array.from({ length: Math.floor(top / step) + 1 }, (_, n) => n * step);
}
