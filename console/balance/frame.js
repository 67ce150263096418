// What the views of Balance share.
import { filterForm, filtersIn } from "../battles/filters.js";
import { api } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { number } from "../lib/format.js";
import { go, link } from "../lib/links.js";
import { empty } from "../lib/states.js";
import { card, field, pageHead, select, tabs } from "../lib/widgets.js";
/** @import {Child} from "../lib/dom.js" */
/** @import {Stats, Visit} from "../lib/types.js" */

/**
 * @param {number} current
 * @param {URLSearchParams} query Its filters go along to the other views.
 */
export const balanceHead = (current, query) => [
  pageHead("Balance", { about: "What wins in the stored battles, what a patch would change, and what a draft should say." }),
  tabs([
    ["Win rates", link(["balance"], filtersIn(query))],
    ["Matchups", link(["balance", "matchups"], filtersIn(query))],
    ["Patch impact", link(["balance", "impacts"], filtersIn(query))],
    ["Tune", link(["balance", "tune"], filtersIn(query))],
    ["Weights", link(["balance", "weights"], filtersIn(query))],
    ["Teams", link(["balance", "teams"], filtersIn(query))],
  ], current),
];

/**
 * @param {string[]} address
 * @param {URLSearchParams} query
 * @param {Child} [before]
 */
export const statsForm = (address, query, before) =>
  filterForm(query, {
    before: [before, field("Side", select([["", "Both"], ["party", "Party only"], ["enemy", "Enemy only"]], query.get("side") ?? "", { name: "side" }))].flat(),
    submit: h("button", "primary", "Show"),
    onSubmit: (values) => go(link(address, values)),
  });

/**
 * @param {Visit} visit
 * @param {string} groupBy
 * @param {number} limit
 * @returns {Promise<Stats<any>>}
 */
export const statsOf = ({ query, signal }, groupBy, limit) =>
  api.get("v1/stats", { query: new URLSearchParams([...filtersIn(query), ["group_by", groupBy], ["side", query.get("side") ?? ""], ["limit", `${limit}`]]), signal });

/**
 * Ids mean different things in different games, so without a ruleset among the filters it takes the busiest.
 * @param {Visit} visit
 * @param {string[]} address
 * @returns {Promise<[Visit, Child]>} The narrowed visit, and a note that says so.
 */
export async function inOneRuleset(visit, address) {
  if (visit.query.get("ruleset")) return [visit, null];
  const names = [...new Set((await statsOf(visit, "ruleset", 100)).items.map(({ key }) => `${key}`.replace(/@\d+$/, "")))];
  if (names.length < 2) return [visit, null];
  /** @param {string} name */
  const within = (name) => new URLSearchParams([...visit.query, ["ruleset", name]]);
  /** @param {string} name */
  const label = (name) => (/^[\da-f]{64}$/.test(name) ? `inline rules ${name.slice(0, 7)}` : name);
  return [{ ...visit, query: within(names[0]) }, h("div", "notice", h("p", "", "These are the battles of ", h("b", "", label(names[0])), ". There are also some of ",
    names.slice(1, 9).map((name, index) => [index > 0 && ", ", h("a", { href: link(address, within(name)) }, label(name))]), "."))];
}

export const noBattles = () =>
  card(null, empty("No finished battles match", "Figures come from stored battles. Widen the filters, or run some.", h("a", { class: "button", href: "#/battles" }, "See the battles")));

/** @param {Stats<unknown>} stats */
export const truncation = ({ truncated, battles }) => truncated && h("p", "notice warn", `Only the newest ${number(battles)} battles are counted. Narrow the filters to see others.`);
