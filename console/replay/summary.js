// The whole battle at a glance: HP over time, and who dealt the damage.
import { SIDES } from "../battles/matchup.js";
import { bar, LineChart } from "../lib/charts.js";
import { fill, h } from "../lib/dom.js";
import { heading, number } from "../lib/format.js";
import { empty } from "../lib/states.js";
import { card, select, sideMark, table } from "../lib/widgets.js";
/** @import {BattleEvent} from "../lib/types.js" */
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

/** @typedef {{unit: string, means: string, amount: number, hits: number, largest: BattleEvent}} Tally */

/**
 * @param {Timeline} timeline
 * @param {(event: BattleEvent) => string} meansOf
 */
function tally(timeline, meansOf) {
  /** @type {Map<string, Tally>} */
  const tallies = new Map();
  for (const event of timeline.events) {
    if (event.type !== "damage") continue;
    const means = meansOf(event);
    const key = `${event.source}\0${means}`;
    const sum = tallies.get(key) ?? { unit: event.source, means, amount: 0, hits: 0, largest: event };
    sum.amount += event.amount;
    sum.hits++;
    if (event.amount > sum.largest.amount) sum.largest = event;
    tallies.set(key, sum);
  }
  return [...tallies.values()].sort((a, b) => b.amount - a.amount);
}

/** @param {Theatre} theatre */
export function damageCard(theatre) {
  const { timeline } = theatre;
  /** @param {BattleEvent} event */
  const skillOf = ({ skill, buff }) => (skill ? timeline.nameOf("skills", skill) : buff ? timeline.nameOf("buffs", buff) : "other");
  const place = h("div", "damage");
  /** @param {Tally} sum */
  const explain = ({ largest }) => {
    theatre.visit(largest.seq);
    theatre.stage.element.scrollIntoView({ block: "nearest" });
  };
  /** @param {string} by */
  function draw(by) {
    const tallies = tally(timeline, by === "skill" ? skillOf : () => "");
    /** @param {Tally} sum */
    const sideOf = ({ unit }) => timeline.sides.get(unit) ?? "party";
    fill(place, tallies.length === 0 ? empty("No damage", "Nobody was hit in this battle.") : table([
      ["Dealt by", (sum) => h("span", "name", sideMark(sideOf(sum)), h("span", "clip", sum.unit, " ", h("span", "muted", sum.means)))],
      ["", (sum) => bar(sum.amount / (tallies[0].amount || 1), sideOf(sum)), "wide"],
      ["Damage", (sum) => number(sum.amount), "number"],
      ["Hits", (sum) => number(sum.hits), "number"],
      ["Largest", (sum) => h("button", { class: "link", onclick: () => explain(sum) }, number(sum.largest.amount)), "number"],
    ], tallies, "dense"));
  }
  draw("unit");
  return card(null, h("header", "", h("h2", "", "Damage"), select([["unit", "By unit"], ["skill", "By unit and skill"]], "unit", { "aria-label": "Group the damage" }, draw)), place);
}
