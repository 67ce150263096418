import { api, path } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { count, number, shortId } from "../lib/format.js";
import { loadInto } from "../lib/states.js";
import { sideMark, table } from "../lib/widgets.js";
/** @import {BattleEvent} from "../lib/events.js" */
/** @import {Theatre} from "./theatre.js" */
/** @import {Timeline} from "./timeline.js" */

/** @typedef {{source: string, skill?: string, buff?: string, hits: number, amount: number}} Harm */

const MOST_DEATHS = 40;

/** @param {Theatre} theatre A button for each death, which goes to it and explains it. */
export function deathList(theatre) {
  const { events, sides } = theatre.timeline;
  const deaths = events.filter(({ type }) => type === "death");
  return deaths.length > 0 && h("div", { class: "row tight", role: "group", "aria-label": "Deaths" },
    h("span", "muted", "Deaths"),
    deaths.slice(0, MOST_DEATHS).map(({ seq, target, round }) =>
      h("button", { class: "small", title: target, onclick: () => theatre.visit(seq) }, sideMark(sides.get(target) ?? "enemy"), shortId(target), h("small", "", `round ${round}`))),
    deaths.length > MOST_DEATHS && h("span", "muted", "D goes to the next."));
}

/**
 * What wore a unit down.
 * @param {Timeline} timeline
 * @param {BattleEvent} death
 */
export const recap = (timeline, { target, seq }) => loadInto(h("div", "stack"), async () => {
  /** @type {{starting_hp: number, damage_taken: number, healing_received: number, sources: Harm[]}} */
  const life = await api.get(path`v1/battles/${timeline.id}/units/${target}/recap`, { query: { seq } });
  return [
    h("p", "muted", `It began this life with ${number(life.starting_hp)} HP, took ${number(life.damage_taken)} damage, and was healed for ${number(life.healing_received)}.`),
    table([
      ["From", ({ source }) => shortId(source)],
      ["By", ({ skill, buff, hits }) => [buff ? timeline.nameOf("buffs", buff) : skill && timeline.nameOf("skills", skill), h("small", "", ` ${count(hits, "hit")}`)]],
      ["Damage", ({ amount }) => number(amount), "number"],
    ], life.sources, "dense recap"),
  ];
});
