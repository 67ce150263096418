import { fill, h, onWidth, svg } from "./dom.js";
import { number, percent, signed } from "./format.js";
/** @import {Interval} from "./types.js" */

/**
 * Round values that take in `low` and `high`.
 * @param {number} low
 * @param {number} high
 */
function ticksFor(low, high) {
  const rough = Math.max(high - low, 4) / 4;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
  const first = Math.floor(low / step);
  return Array.from({ length: Math.max(Math.ceil(high / step) - first, 1) + 1 }, (_, index) => (first + index) * step);
}

/**
 * @typedef {object} Plot
 * @property {string} label
 * @property {{kind: string, points: [number, number][]}[]} lines Points are in order of x.
 * @property {[number, string][]} marks Labels along x, of which those that fit are shown.
 * @property {boolean} [fromZero]
 * @property {boolean} [downward] Lower values are better, and are drawn higher.
 * @property {boolean} [steps] A value holds until the next.
 */

/** A chart of lines, drawn at its real size so that its text stays legible. */
export class LineChart {
  #cursor = svg("line", "cursor");
  /** @type {number | null} */
  #at = null;
  /** @type {(x: number) => number} */
  #left = (x) => x;

  /**
   * @param {Plot} plot
   * @param {(x: number) => void} [onPick]
   */
  constructor(plot, onPick) {
    this.plot = plot;
    this.onPick = onPick;
    this.element = h("div", onPick ? "chart pickable" : "chart");
    onWidth(this.element, () => this.draw());
  }

  draw() {
    const { label, lines, marks, fromZero, downward, steps } = this.plot;
    const [width, height] = [this.element.clientWidth, 220];
    let [x0, x1, low, high] = [Infinity, -Infinity, fromZero ? 0 : Infinity, -Infinity];
    for (const [x, y] of lines.flatMap((line) => line.points)) {
      [x0, x1, low, high] = [Math.min(x0, x), Math.max(x1, x), Math.min(low, y), Math.max(high, y)];
    }
    const ticks = ticksFor(low, high);
    const [least, most] = [ticks[0], ticks[ticks.length - 1]];
    const box = { left: 14 + 7 * number(most).length, right: width - 10, top: 10, bottom: height - 24 };
    const scale = (box.right - box.left) / (x1 - x0 || 1);
    const left = (this.#left = (/** @type {number} */ x) => box.left + (x - x0) * scale);
    /** @param {number} y */
    const top = (y) => box.bottom - ((downward ? most - y : y - least) / (most - least)) * (box.bottom - box.top);

    /** @param {[number, number][]} points */
    const outline = (points) => {
      const pixels = points.map(([x, y]) => [Math.round(left(x)), Math.round(top(y))]);
      const distinct = pixels.filter(([x, y], index) => x !== pixels[index - 1]?.[0] || y !== pixels[index - 1][1]);
      return distinct.map(([x, y], index) => (index > 0 && steps ? `H${x}V${y}` : `${index ? "L" : "M"}${x} ${y}`)).join("");
    };
    let free = 0;
    const fitting = marks.filter(([x, text]) => {
      const end = left(x) + 6.5 * text.length;
      return left(x) >= free && end <= width && (free = end + 22);
    });
    /** @param {MouseEvent} event A click, so that a finger which scrolls past picks nothing. */
    const onclick = (event) =>
      this.onPick?.(x0 + (event.clientX - this.element.getBoundingClientRect().left - box.left) / scale);

    this.#cursor = svg("line", { class: "cursor", y1: box.top, y2: box.bottom, x1: -9, x2: -9 });
    fill(this.element,
      svg("svg", { width, height, role: "img", "aria-label": label, onclick },
        ticks.map((y) => [
          svg("line", { class: "rule", x1: box.left, x2: box.right, y1: top(y), y2: top(y) }),
          svg("text", { x: box.left - 8, y: top(y) + 4, "text-anchor": "end" }, number(y)),
        ]),
        fitting.map(([x, text]) => [
          svg("line", { class: "rule", x1: left(x), x2: left(x), y1: box.bottom, y2: box.bottom + 5 }),
          svg("text", { x: left(x), y: height - 6 }, text),
        ]),
        lines.map(({ kind, points }) => svg("path", { class: `line ${kind}`, d: outline(points) })),
        this.#cursor));
    if (this.#at !== null) this.pointAt(this.#at);
  }

  /** @param {number} x */
  pointAt(x) {
    this.#at = x;
    for (const end of ["x1", "x2"]) this.#cursor.setAttribute(end, `${this.#left(x)}`);
  }
}

/**
 * A win rate and its interval, against a number.
 * @param {string} label
 * @param {[number, Interval][]} rates
 * @param {{spell: (x: number) => string, target?: number, at?: number}} options A cursor stands `at` one number.
 */
export function rateCurve(label, rates, { spell, target, at }) {
  const sorted = rates.toSorted(([a], [b]) => a - b);
  /** @type {(kind: string, share: (rate: Interval) => number) => Plot["lines"][number]} */
  const line = (kind, share) => ({ kind, points: sorted.map(([x, rate]) => [x, 100 * share(rate)]) });
  const lines = [line("party edge", ({ low }) => low), line("party edge", ({ high }) => high), line("party", ({ value }) => value ?? 0)];
  if (target !== undefined) lines.push(line("enemy", () => target));
  const chart = new LineChart({ label, lines, marks: sorted.map(([x]) => [x, spell(x)]), fromZero: true });
  if (at !== undefined) chart.pointAt(at);
  return chart.element;
}

/**
 * @param {Interval} interval
 * @param {(value: number) => number} place From 0 to 1.
 * @param {string} figure
 * @param {string} range
 */
const whisker = ({ value, low, high }, place, figure, range) =>
  h("span", "interval",
    h("b", "", figure),
    value !== null && [
      h("span", { class: "whisker", "--low": place(low), "--high": place(high), "--value": place(value) }),
      h("small", "", range),
    ]);

/** @param {Interval} rate The line in the middle is at 50%. */
export const winRate = (rate) => whisker(rate, (value) => value, percent(rate.value), rangeOf(rate));

/** @param {Interval} rate */
export const rangeOf = (rate) => `${percent(rate.low)} to ${percent(rate.high)}`;

/** @param {Interval} difference */
export const pointsOf = (difference) => `${signed((difference.value ?? 0) * 100, 1)} pts`;

/** @param {Interval} difference */
export const pointsRange = ({ low, high }) => `${signed(low * 100, 1)} to ${signed(high * 100, 1)}`;

/**
 * The line in the middle is at no change.
 * @param {Interval} difference
 * @param {number} reach What either end of the scale stands for.
 */
export const rateChange = (difference, reach) =>
  whisker(difference, (value) => 0.5 + value / reach / 2, pointsOf(difference), pointsRange(difference));

/** @param {Interval[]} differences Gives a `reach` that holds them all. */
export const reachOf = (differences) => Math.max(0.05, ...differences.flatMap(({ low, high }) => [-low, high]));

/**
 * @param {number} share
 * @param {string} [kind]
 */
export const bar = (share, kind = "") => h("span", { class: `bar ${kind}`, "--share": share });
