import { filterForm, filtersIn } from "../battles/filters.js";
import { allItems, api, path } from "../lib/api.js";
import { pointsOf, pointsRange, rangeOf, rateChange, reachOf } from "../lib/charts.js";
import { fill, h } from "../lib/dom.js";
import { count, heading, number, percent, rulesetName, verdictOf } from "../lib/format.js";
import { go, link } from "../lib/links.js";
import { empty, failure, loadInto } from "../lib/states.js";
import { card, field, figureRow, pagedTable, pageHead, table, time } from "../lib/widgets.js";
import { balanceHead } from "./frame.js";
import { followJob, statusBadge } from "./job.js";
/** @import {Interval, Outcome, Page, Rules, RulesetVersion, Visit} from "../lib/types.js" */

/** @typedef {{count: number, examples: string[]}} Some */
/** @typedef {{template?: string, battles: number, before: {win_rate: Interval}, after: {win_rate: Interval}, difference: Interval, gained: Some, lost: Some}} WinRecord */
/** @typedef {{compared: number, flipped: number, flips: (Some & {from: Outcome, to: Outcome})[], party: WinRecord, templates: WinRecord[], unloadable: {count: number, causes: (Some & {detail: string})[]}}} Findings */
/** @typedef {import("./job.js").Job & {battles: Record<string, string | string[]>, result?: Findings}} Impact */

/**
 * Queues the job, and opens it.
 * @param {string | Rules} ruleset
 * @param {URLSearchParams} filters
 */
export async function startImpact(ruleset, filters) {
  const battles = Object.fromEntries([...filters].map(([key, value]) => [key, filters.getAll(key).length > 1 ? filters.getAll(key) : value]));
  go(link(["balance", "impacts", (await api.post("v1/impacts", { body: { ruleset, battles } })).id]));
}

/** @param {Impact} impact */
const scopeOf = ({ battles }) => Object.entries(battles).map(([key, value]) => `${key} ${[value].flat().join(" and ")}`).join(", ") || "all battles";

/** @param {Impact} impact */
const progressOf = ({ progress: { done, total } }) => (total === null ? "Counting the battles…" : `${number(done)} of ${count(total, "battle")}`);

/** @param {Some} some */
const examplesOf = ({ examples }) => h("span", "row tight", examples.map((id, index) => h("a", { class: "button small", href: link(["battles", id]), title: id }, `#${index + 1}`)));

/** @param {Findings} findings */
function report({ compared, flipped, flips, party, templates, unloadable }) {
  const reach = reachOf(templates.map(({ difference }) => difference));
  /** @param {Outcome} outcome */
  const spelt = (outcome) => (outcome === "draw" ? "Draw" : `${heading(outcome)} won`);
  return [
    compared > 0 && card(null, figureRow([
      ["End another way", percent(flipped / compared), `${number(flipped)} of ${number(compared)}`],
      ["Party wins, before", percent(party.before.win_rate.value), rangeOf(party.before.win_rate)],
      ["Party wins, after", percent(party.after.win_rate.value), rangeOf(party.after.win_rate)],
      ["Difference", pointsOf(party.difference), `${pointsRange(party.difference)} · ${verdictOf(party.difference)}`],
    ])),
    templates.length > 0 && card("By template", table([
      ["Template", ({ template }) => template],
      ["Change in win rate, with its 95% interval", ({ difference }) => rateChange(difference, reach), "wide"],
      ["", ({ difference }) => h("span", difference.low > 0 || difference.high < 0 ? "nowrap" : "nowrap muted", verdictOf(difference))],
      ["Before", ({ before }) => percent(before.win_rate.value), "number"],
      ["After", ({ after }) => percent(after.win_rate.value), "number"],
      ["Battles", ({ battles }) => number(battles), "number"],
    ], templates.toSorted((a, b) => (b.difference.value ?? 0) - (a.difference.value ?? 0)), "stacked dense")),
    flips.length > 0 && card("Battles that end another way", table([
      ["Change", ({ from, to }) => `${spelt(from)} → ${spelt(to)}`],
      ["Battles", (flip) => number(flip.count)],
      ["Examples, as they were fought", examplesOf],
    ], flips, "stacked")),
    unloadable.count > 0 && card(`${count(unloadable.count, "battle")} can't be loaded under the patch`, table([
      ["Cause", ({ detail }) => detail],
      ["Battles", (cause) => number(cause.count)],
      ["Examples", examplesOf],
    ], unloadable.causes, "stacked")),
  ];
}

/** @param {Visit} visit */
export async function impactPage({ params: [id], signal }) {
  const route = path`v1/impacts/${id}`;
  /** @type {Impact} */
  const first = await api.get(route, { signal });
  /** @param {Impact} impact */
  const findingsOf = ({ progress, result }) =>
    progress.total === 0 ? h("p", "muted", "No finished battle matches those filters. Widen them, and measure again.") : result && report(result);
  const { cancel, parts } = followJob(route, first, { signal, progressOf, findingsOf });
  return [
    pageHead(`The impact of ${first.ruleset.name === null ? "a draft" : rulesetName(first.ruleset)}`, {
      parent: ["Patch impact", "#/balance/impacts"],
      about: [h("span", "", `On ${scopeOf(first)}`), time(first.created_at)],
      actions: cancel,
    }),
    ...parts,
  ];
}

/** @param {Visit} visit */
export async function impactList({ query, signal }) {
  /** @type {RulesetVersion[]} */
  const rulesets = await allItems("v1/rulesets", signal);
  /** @type {(cursor: string) => Promise<Page<Impact>>} */
  const pageAt = (cursor) => api.get("v1/impacts", { query: { cursor }, signal });
  const trouble = h("div");
  return [
    ...balanceHead(2, query),
    filterForm(query, {
      before: field("Patch to measure", [
        h("input", { name: "patch", required: true, list: "patches", placeholder: "name@4", autocapitalize: "off" }),
        h("datalist", { id: "patches" }, rulesets.map((ruleset) => h("option", { value: rulesetName(ruleset) }))),
      ]),
      submit: h("button", "primary", "Measure"),
      onSubmit: (values) => startImpact(values.get("patch") ?? "", filtersIn(values)).catch((error) => fill(trouble, failure(error))),
    }),
    trouble,
    loadInto(card(null), async () => {
      const first = await pageAt("");
      if (first.items.length === 0) return empty("No patch has been measured", "Name a version above, and the battles to resolve again under it. For a draft, go to Try in its rules.");
      return pagedTable([
        ["Patch", (impact) => h("a", { href: link(["balance", "impacts", impact.id]) }, rulesetName(impact.ruleset))],
        ["On", scopeOf],
        ["Status", statusBadge],
        ["Progress", progressOf],
        ["Started", ({ created_at }) => time(created_at)],
      ], first, pageAt, "stacked");
    }),
  ];
}
