// Who dealt the damage. A total opens into its hits, and a hit into its causes.
import { bar } from "../lib/charts.js";
import { fill, h } from "../lib/dom.js";
import { count, number } from "../lib/format.js";
import { remember } from "../lib/links.js";
import { empty } from "../lib/states.js";
import { card, pagedTable, select, sideMark, table } from "../lib/widgets.js";
/** @import {BattleEvent} from "../lib/events.js" */
/** @import {Theatre} from "./theatre.js" */
/** @import {Timeline} from "./timeline.js" */

const HITS_A_PAGE = 50;

/** @typedef {{unit: string, means: string, amount: number, hits: BattleEvent[], largest: BattleEvent}} Tally `means` is empty in a unit's whole total. */

/**
 * @param {Timeline} timeline
 * @param {BattleEvent} hit
 */
const meansOf = (timeline, { skill, buff }) => (skill ? timeline.nameOf("skills", skill) : buff ? timeline.nameOf("buffs", buff) : "other");

/**
 * @param {Timeline} timeline
 * @param {BattleEvent[]} hits
 * @param {boolean} isBySkill
 */
function tally(timeline, hits, isBySkill) {
  /** @type {Map<string, Tally>} */
  const tallies = new Map();
  for (const hit of hits) {
    const means = isBySkill ? meansOf(timeline, hit) : "";
    const key = `${hit.source}\0${means}`;
    const sum = tallies.get(key) ?? { unit: hit.source, means, amount: 0, hits: [], largest: hit };
    sum.amount += hit.amount;
    sum.hits.push(hit);
    if (hit.amount > sum.largest.amount) sum.largest = hit;
    tallies.set(key, sum);
  }
  return [...tallies.values()].sort((a, b) => b.amount - a.amount);
}

/**
 * @param {Theatre} theatre
 * @param {URLSearchParams} query
 * @param {number} engine The first revision counts harm to a unit's own side as dealt.
 */
export function damageCard(theatre, query, engine) {
  const { timeline } = theatre;
  const hits = timeline.events.filter(({ type, source, target }) => type === "damage" && (engine === 1 || timeline.sides.get(source) !== timeline.sides.get(target)));
  const place = h("div", { class: "damage", tabindex: -1 });
  const grouping = select([["unit", "By unit"], ["skill", "By unit and skill"]], query.get("by") === "skill" ? "skill" : "unit", { "aria-label": "Group the damage" }, () => show());

  /** @param {string} unit */
  const sideOf = (unit) => timeline.sides.get(unit) ?? "party";
  /** @type {(unit: string, note?: string) => HTMLElement} */
  const name = (unit, note) => h("span", "name", sideMark(sideOf(unit)), h("span", "clip", unit, " ", h("span", "muted", note)));
  /** @type {(sum: Tally, text: string) => HTMLElement} */
  const totalButton = (sum, text) => h("button", { class: "link", title: "List the hits", onclick: () => show(sum) }, text);
  /** @param {BattleEvent} hit */
  function hitButton({ seq, amount }) {
    const explain = () => {
      theatre.visit(seq);
      theatre.stage.element.scrollIntoView({ block: "nearest" });
    };
    return h("button", { class: "link", title: "Explain this hit", onclick: explain }, number(amount));
  }

  function totals() {
    const tallies = tally(timeline, hits, grouping.value === "skill");
    return tallies.length === 0 ? empty("No damage", "Nobody was hit in this battle.") : table([
      ["Dealt by", (sum) => name(sum.unit, sum.means)],
      ["", (sum) => bar(sum.amount / (tallies[0].amount || 1), sideOf(sum.unit)), "wide"],
      ["Damage", (sum) => totalButton(sum, number(sum.amount)), "number"],
      ["Hits", (sum) => totalButton(sum, number(sum.hits.length)), "number"],
      ["Largest", (sum) => hitButton(sum.largest), "number"],
    ], tallies, "dense");
  }

  /** @param {Tally} sum */
  function breakdown(sum) {
    /** @param {number} from */
    const pageAt = (from) => ({ items: sum.hits.slice(from, from + HITS_A_PAGE), next: from + HITS_A_PAGE < sum.hits.length ? `${from + HITS_A_PAGE}` : null });
    return h("div", "stack",
      h("div", "row spread",
        h("h3", "", `${sum.unit} dealt ${number(sum.amount)} in ${count(sum.hits.length, "hit")}`, sum.means && ` with ${sum.means}`),
        h("button", { class: "small", onclick: () => show() }, "All totals")),
      !sum.means && h("p", "row", tally(timeline, sum.hits, true).map((part) => h("span", "", part.means, " ", totalButton(part, number(part.amount))))),
      pagedTable([
        ["Target", (hit) => name(hit.target)],
        ["With", (hit) => meansOf(timeline, hit)],
        ["Round", (hit) => hit.round, "number"],
        ["Damage", hitButton, "number"],
      ], pageAt(0), async (cursor) => pageAt(Number(cursor)), "dense"));
  }

  /** @param {Tally} [sum] Without one, every total. */
  function show(sum) {
    // The button that was pressed is about to go, and the keyboard should stay here.
    if (place.contains(document.activeElement)) place.focus({ preventScroll: true });
    fill(place, sum ? breakdown(sum) : totals());
    place.scrollTop = 0;
    remember({ by: grouping.value === "skill" ? "skill" : null, dealt: sum?.unit ?? null, with: sum?.means || null });
  }

  const asked = tally(timeline, hits.filter(({ source }) => source === query.get("dealt")), query.has("with")).find(({ means }) => means === (query.get("with") ?? ""));
  fill(place, asked ? breakdown(asked) : totals());
  return card(null, h("header", "", h("h2", "", "Damage"), grouping), place);
}
