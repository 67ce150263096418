// The whole battle at a glance: HP over time, and what it earned.
import { SIDES } from "../battles/matchup.js";
import { LineChart } from "../lib/charts.js";
import { h } from "../lib/dom.js";
import { heading, number, signed } from "../lib/format.js";
import { card, figureRow, select, sideMark, table } from "../lib/widgets.js";
/** @import {Battle} from "../lib/types.js" */
/** @import {Theatre} from "./theatre.js" */
/** @import {Timeline} from "./timeline.js" */

/**
 * @param {Timeline} timeline
 * @param {(id: string) => boolean} isCounted
 */
function hpOverTime({ events, last }, isCounted) {
  /** @type {[number, number][]} */
  const points = [];
  const held = new Map();
  let total = 0;
  /** @type {(seq: number, id: string, hp: number) => void} */
  const note = (seq, id, hp) => {
    if (!isCounted(id)) return;
    total += hp - (held.get(id) ?? 0);
    held.set(id, hp);
    if (points.at(-1)?.[0] === seq) points.pop();
    points.push([seq, total]);
  };
  for (const { seq, type, units, source, target, hp, reason } of events) {
    if (units) for (const unit of units) note(seq, unit.id, unit.hp);
    else if (hp !== undefined) note(seq, target, hp);
    else if (type === "leave" && (reason === "expired" || reason === "dismissed")) note(seq, source, 0);
  }
  points.push([last, total]);
  return points;
}

/** @param {Theatre} theatre */
export function hpCard(theatre) {
  const { timeline } = theatre;
  /** @param {string} unit */
  const linesOf = (unit) =>
    SIDES.filter((side) => !unit || timeline.sides.get(unit) === side).map((side) => ({
      kind: side,
      points: hpOverTime(timeline, (id) => (unit ? id === unit : timeline.sides.get(id) === side)),
    }));
  /** @type {[number, string][]} */
  const marks = timeline.events.filter(({ type }) => type === "round_start").map(({ seq, round }) => [seq, `R${round}`]);
  const chart = new LineChart({ label: "HP over time", lines: linesOf(""), marks, fromZero: true, steps: true }, (seq) => theatre.pause(seq));
  theatre.addEventListener("change", () => chart.pointAt(theatre.seq));
  const choice = select([["", "Both teams"], ...timeline.sides.keys()], "", { "aria-label": "Show the HP of" }, (unit) => {
    chart.plot.lines = linesOf(unit);
    chart.draw();
  });
  return card(null, h("header", "", h("h2", "", "HP over time"), choice), chart.element,
    h("p", "legend", SIDES.map((side) => h("span", side, h("span", "swatch"), heading(side))), h("span", "muted", "By round. Click to go there.")));
}

/**
 * @param {Battle["results"]} results
 * @returns {[string, string][]}
 */
export const resultFigures = (results = {}) => Object.entries(results).map(([name, value]) => [heading(name), number(value)]);

/**
 * Nothing, when the rules have none of them.
 * @param {Battle} battle
 * @param {Timeline} timeline
 */
export function rewardsCard({ score, results, rewards, outcome }, timeline) {
  if (!score && !results && !rewards) return null;
  const earned = outcome === "party" ? rewards : undefined;
  /** @type {[string, string][]} */
  const figures = score ? SIDES.map((side) => [`${heading(side)}'s score`, number(score[side])]) : [];
  figures.push(...resultFigures(results));
  if (earned) figures.push(["Experience", number(earned.xp)]);
  return h("section", "card rewards",
    h("h2", "", heading([score && "score", results && "results", rewards && "rewards"].filter(Boolean).join(", ").replace(/, (\w+)$/, " and $1"))),
    figures.length > 0 && figureRow(figures),
    rewards && !earned && h("p", "muted", "Only a party that wins is rewarded."),
    earned && h("div", "halves",
      table([
        ["Survivor", ({ id }) => h("span", "name", sideMark("party"), id)],
        ["Experience", (unit) => signed(unit.xp_gained), "number"],
        ["Level", ({ level, levels_gained }) => (levels_gained > 0 ? `${number(level - levels_gained)} → ${number(level)}` : number(level)), "number"],
      ], earned.units, "dense"),
      earned.loot.length === 0 ? h("p", "muted", "No loot dropped.") : table([
        ["Loot", ({ item }) => timeline.nameOf("items", item)],
        ["Count", (drop) => number(drop.count), "number"],
      ], earned.loot, "dense")));
}
