import { filterForm, filtersIn } from "../battles/filters.js";
import { allItems, api, path } from "../lib/api.js";
import { pointsOf, pointsRange, rangeOf, rateChange } from "../lib/charts.js";
import { fill, h } from "../lib/dom.js";
import { count, heading, number, percent, rulesetName, verdictOf } from "../lib/format.js";
import { go, link } from "../lib/links.js";
import { action, empty, failure, loadInto } from "../lib/states.js";
import { badge, card, field, figureRow, pagedTable, pageHead, table, time } from "../lib/widgets.js";
import { balanceHead } from "./frame.js";
/** @import {Interval, Outcome, Page, Rules, RulesetRef, RulesetVersion, Visit} from "../lib/types.js" */

/** @typedef {{count: number, examples: string[]}} Some */
/** @typedef {{template?: string, battles: number, before: {win_rate: Interval}, after: {win_rate: Interval}, difference: Interval, gained: Some, lost: Some}} WinRecord */
/** @typedef {{compared: number, flipped: number, flips: (Some & {from: Outcome, to: Outcome})[], party: WinRecord, templates: WinRecord[], unloadable: {count: number, causes: (Some & {detail: string})[]}}} Findings */
/** @typedef {{id: string, created_at: string, status: string, failure?: string, ruleset: RulesetRef, battles: Record<string, string | string[]>, progress: {done: number, total: number | null}, result?: Findings}} Impact */

const POLL_EVERY = 700;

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
const isUnderWay = ({ status }) => status === "queued" || status === "running";

/** @param {Impact} impact */
const statusBadge = (impact) => badge(heading(impact.status), isUnderWay(impact) ? "warn" : ({ finished: "good", failed: "bad" }[impact.status] ?? ""));

/** @param {Impact} impact */
const scopeOf = ({ battles }) => Object.entries(battles).map(([key, value]) => `${key} ${[value].flat().join(" and ")}`).join(", ") || "all battles";

/** @param {Impact} impact */
const progressOf = ({ progress: { done, total } }) => (total === null ? "Counting the battles…" : `${number(done)} of ${count(total, "battle")}`);

/** @param {Some} some */
const examplesOf = ({ examples }) => h("span", "row tight", examples.map((id, index) => h("a", { class: "button small", href: link(["battles", id]), title: id }, `#${index + 1}`)));

/** @param {Findings} findings */
function report({ compared, flipped, flips, party, templates, unloadable }) {
  const reach = Math.max(0.05, ...templates.flatMap(({ difference }) => [-difference.low, difference.high]));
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
  const [progress, findings, trouble] = [h("div", "stack"), h("div", "stack"), h("div")];
  const cancel = action("Cancel", trouble, () => api.post(`${route}/cancel`).then(() => {}));

  /** @param {Impact} impact */
  function show(impact) {
    const { done, total } = impact.progress;
    cancel.hidden = !isUnderWay(impact);
    fill(progress,
      h("div", { class: "row", role: "status" }, statusBadge(impact), h("span", "", progressOf(impact))),
      h("progress", { max: total || 1, value: total === null ? null : total ? done : 1, "aria-label": "Progress" }),
      impact.failure && h("p", "notice bad", impact.failure),
      total === 0 && h("p", "muted", "No finished battle matches those filters. Widen them, and measure again."));
    fill(findings, impact.result && report(impact.result));
    if (isUnderWay(impact)) setTimeout(poll, POLL_EVERY);
  }

  function poll() {
    fill(trouble);
    api.get(route, { signal }).then(show, (error) => fill(trouble, failure(error, poll)));
  }

  show(first);
  return [
    pageHead(`The impact of ${first.ruleset.name === null ? "a draft" : rulesetName(first.ruleset)}`, {
      parent: ["Patch impact", "#/balance/impacts"],
      about: [h("span", "", `On ${scopeOf(first)}`), time(first.created_at)],
      actions: cancel,
    }),
    trouble,
    card(null, progress),
    findings,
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
      onSubmit: (values) => loadInto(trouble, () => startImpact(values.get("patch") ?? "", filtersIn(values)).then(() => null), "Starting…"),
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
