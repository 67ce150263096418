// Tries a draft before it is published: in one battle, in a simulation, or on stored battles.
import { startImpact } from "../balance/impacts.js";
import { matchupEditor } from "../battles/matchup.js";
import { api, ApiError } from "../lib/api.js";
import { pointsOf, pointsRange, rangeOf } from "../lib/charts.js";
import { fill, h } from "../lib/dom.js";
import { count, number, percent, verdictOf } from "../lib/format.js";
import { go, link } from "../lib/links.js";
import { action } from "../lib/states.js";
import { card, field, figureRow, select, sideMark, table } from "../lib/widgets.js";
import { startPlaying } from "../play/setup.js";
/** @import {Interval, Matchup, Side} from "../lib/types.js" */
/** @import {Draft} from "./draft.js" */

/** @typedef {{id: string | null, template?: string, side: Side, damage_dealt: number, damage_taken: number, healing_done: number, survival_rate: number}} SimulatedUnit */
/** @typedef {{runs: number, stopped_by: string, win_rate: Interval, rounds: {mean: number}, units: SimulatedUnit[], examples: Record<string, {seed: number} | null>}} Report */

/** @type {Map<string, Matchup>} The teams last tried under each ruleset, so that an edit can be tried on the same. */
export const lastTried = new Map();

/**
 * @param {Report & {comparison?: {difference: Interval, candidate: Report}}} report
 * @param {string} published
 * @param {(seed: number) => Promise<void>} watch
 */
function reportCard(report, published, watch) {
  const { comparison } = report;
  const tried = comparison?.candidate ?? report;
  const trouble = h("div");
  /** @type {(label: string, key: keyof SimulatedUnit, spell: (value: number) => string) => import("../lib/widgets.js").Column<SimulatedUnit>} */
  const column = (label, key, spell) => [label, (unit) => {
    const before = comparison && report.units.find(({ id, side, template }) => id === unit.id && side === unit.side && template === unit.template);
    const [was, now] = [before && spell(Number(before[key])), spell(Number(unit[key]))];
    return [was && was !== now && h("span", "muted", `${was} → `), now];
  }, "number"];
  /** @param {number} mean */
  const whole = (mean) => number(mean, 0);

  return card(`${count(tried.runs, "run")}${tried.stopped_by === "time_limit" ? ", as many as there was time for" : ""}`,
    figureRow([
      ...(comparison ? [/** @type {[string, string, string]} */ ([`Party wins, ${published}`, percent(report.win_rate.value), rangeOf(report.win_rate)])] : []),
      [comparison ? "Party wins, draft" : "Party wins", percent(tried.win_rate.value), rangeOf(tried.win_rate)],
      ...(comparison ? [/** @type {[string, string, string]} */ (["Difference", pointsOf(comparison.difference), `${pointsRange(comparison.difference)} · ${verdictOf(comparison.difference)}`])] : []),
      ["Mean rounds", number(tried.rounds.mean, 1)],
    ]),
    table([
      ["Unit, mean of a run", (unit) => h("span", "name", sideMark(unit.side), unit.id ?? `${unit.template} (summoned)`)],
      column("Damage", "damage_dealt", whole),
      column("Taken", "damage_taken", whole),
      column("Healing", "healing_done", whole),
      column("Survives", "survival_rate", percent),
    ], tried.units, "dense"),
    trouble,
    h("div", "row", Object.entries(tried.examples).map(([kind, example]) => example && action(`Watch a typical ${kind}`, trouble, () => watch(example.seed)))));
}

/** @param {Draft} draft */
export async function trialView(draft) {
  const { name, rules, signal } = draft;
  const { items: examples } = await api.get("v1/examples", { signal });
  const teams = await matchupEditor(rules, { name, examples, signal, start: lastTried.get(name) });
  const runs = select(["200", "1000", "10000", "100000"].map((each) => [each, number(Number(each))]), "1000");
  const [result, impactTrouble] = [h("div"), h("div")];
  const request = () => {
    lastTried.set(name, teams.value());
    return { ...teams.value(), ruleset: rules, tags: { draft: name } };
  };
  /** @param {object} body */
  const watch = async (body) => go(link(["battles", (await api.post("v1/battles", { query: { events: false }, body })).id]));

  async function simulate() {
    fill(result);
    // Against the version that the draft began from, or a colleague's later change would count as the draft's.
    const [battle, published] = [request(), `${name}@${draft.base.version}`];
    /** @param {object} body */
    const run = (body) => api.post("v1/simulations", { body: { ...body, runs: Number(runs.value) }, signal });
    const compared = () =>
      run({ battle: { ...battle, ruleset: published }, compare: rules }).catch((error) => {
        // The teams may use what only the draft has.
        if (error instanceof ApiError && error.status === 422) return run({ battle });
        throw error;
      });
    return reportCard(await (draft.changes.length > 0 ? compared() : run({ battle })), published, (seed) => watch({ ...battle, seed }));
  }

  return [
    card("Try the draft on two teams",
      teams.element,
      h("div", "row bottom",
        field("Runs", runs),
        action("Simulate", result, simulate, "primary"),
        action("Watch a battle", result, () => watch(request())),
        action("Play the party", result, () => startPlaying(request(), "party")))),
    result,
    card("Try it on real battles",
      h("p", "muted", `Resolves the stored battles of ${name} again under the draft, and counts those that end another way. It changes none of them.`),
      impactTrouble,
      h("div", "row", action("Measure the impact", impactTrouble, () => startImpact(rules, new URLSearchParams({ ruleset: name }))))),
  ];
}
