import { rangeOf, rateCurve } from "../lib/charts.js";
import { h } from "../lib/dom.js";
import { count, number, percent } from "../lib/format.js";
import { isObject, pathOf, pointerOf, setAt } from "../lib/json.js";
import { link } from "../lib/links.js";
import { action } from "../lib/states.js";
import { card, field, figureRow, table } from "../lib/widgets.js";
import { openDraft } from "../rules/draft.js";
import { lastTried } from "../rules/trial.js";
/** @import {Path} from "../lib/json.js" */
/** @import {Interval, Rules} from "../lib/types.js" */

/** @typedef {Record<string, number | string>} Values By pointer. */
/** @typedef {{values: Values, number: number, win_rate: Interval}} Point */
/** @typedef {{target: number, verdict: string, runs: number, values: Values, changes: Values, win_rate: Interval, jump?: Point[], tried: Point[]}} Tuning */

const MOST_SUGGESTIONS = 2000;
const LAST_NUMBER = /(?<![\w.])\d+(\.\d+)?(?!.*(?<![\w.])\d)/;

/**
 * The numbers within a value, and the formulas that have one, by pointer.
 * @param {unknown} value
 * @param {Path} path
 * @returns {[string, number | string][]}
 */
function numbersIn(value, path) {
  if (typeof value === "number" || (typeof value === "string" && LAST_NUMBER.test(value))) return [[pointerOf(path), value]];
  if (!isObject(value) && !Array.isArray(value)) return [];
  return Object.entries(value).flatMap(([key, inner]) => (["format", "name", "description", "meta"].includes(key) ? [] : numbersIn(inner, [...path, key])));
}

/**
 * One pointer and its range. Choosing a value of the draft's fills in a range around it.
 * @param {Map<string, number | string>} known
 */
function dialRow(known) {
  const pointer = h("input", { list: "places", placeholder: "/enemy/units/*/level", autocapitalize: "off", spellcheck: "false" });
  const [low, high] = [1, 30].map((value) => h("input", { type: "number", step: "any", value }));
  const formula = h("input", { placeholder: "self.attack * {}%", autocapitalize: "off", spellcheck: "false" });
  pointer.addEventListener("input", () => {
    const now = known.get(pointer.value);
    if (now === undefined) return;
    const size = typeof now === "number" ? now : Number(LAST_NUMBER.exec(now)?.[0]);
    formula.value = typeof now === "number" ? "" : now.replace(LAST_NUMBER, "{}");
    [low.value, high.value] = [Number.isInteger(size) && size !== 1 ? Math.ceil(size / 2) : size / 2, size * 2 || 1].map(String);
  });
  return {
    element: h("div", "fields dial", field("What to vary", pointer), field("From", low), field("To", high), field("Within a formula", formula)),
    value: () => ({ pointer: pointer.value, low: low.valueAsNumber, high: high.valueAsNumber, formula: formula.value || undefined }),
  };
}

/** @param {Rules} rules */
function form(rules) {
  const known = new Map(numbersIn(rules, ["ruleset"]).slice(0, MOST_SUGGESTIONS));
  const rows = [dialRow(known)];
  const list = h("div", "stack", rows[0].element);
  const add = () => list.append(rows[rows.push(dialRow(known)) - 1].element);
  const target = h("input", { type: "number", min: 1, max: 99, step: "any", value: 60 });
  const ofTeams = ["level", "attributes/max_hp"].map((key) => h("option", { value: `/enemy/units/*/${key}` }));
  return {
    element: h("div", "stack", list,
      h("datalist", { id: "places" }, ofTeams, [...known].map(([value, now]) => h("option", { value }, `${now}`))),
      h("div", "row bottom", field("Target win rate, in %", target), h("button", { onclick: add }, "Move another value with it"))),
    options: () => ({ vary: rows.map((row) => row.value()).filter(({ pointer }) => pointer), win_rate: target.valueAsNumber / 100 }),
  };
}

/**
 * A value of the rules goes into the draft, and one of a side into the teams that the draft is tried on.
 * @param {Values} changes
 * @param {string} name
 * @param {AbortSignal} signal
 */
function applyButton(changes, name, signal) {
  const places = Object.entries(changes).map(([pointer, value]) => ({ path: pathOf(pointer), value }));
  const inRules = places.filter(({ path }) => path[0] === "ruleset");
  const teams = lastTried.get(name);
  if (inRules.length === 0 && !teams) return null;
  const outcome = h("div");
  async function apply() {
    for (const place of places) if (teams && !inRules.includes(place)) setAt(teams, place.path, place.value);
    if (inRules.length > 0) {
      const draft = await openDraft(name, signal);
      for (const { path, value } of inRules) setAt(draft.rules, path.slice(1), value);
      draft.edited();
    }
    return h("p", { class: "notice good", role: "status" },
      h("strong", "", inRules.length > 0 ? `The draft of ${name} has it now` : "The teams have it now. They are no part of the rules, so your game must post it."),
      h("span", "row", h("a", { href: link(["rules", name, "try"]) }, "Try it"), inRules.length > 0 && h("a", { href: link(["rules", name, "publish"]) }, "Review the draft")));
  }
  return [h("div", "row", action(inRules.length > 0 ? "Put it into the draft" : "Put it into the teams", outcome, apply, "primary")), outcome];
}

/** @param {Tuning} tuning */
function caveatOf({ verdict, jump }) {
  if (verdict === "outside_range") return h("p", "notice warn", "The target lies outside this range. This is the nearest that it comes.");
  const sides = jump?.map(({ values, win_rate }) => `${percent(win_rate.value)} at ${Object.values(values).join(", ")}`);
  return sides && h("p", "notice warn", `The target lies inside a jump, from ${sides.join(" to ")}. This is the nearer side.`);
}

/**
 * @param {Tuning} tuning
 * @param {string | null} draft
 * @param {AbortSignal} signal
 */
function report(tuning, draft, signal) {
  const { target, runs, values, changes, win_rate: rate, tried } = tuning;
  const found = tried.find((point) => JSON.stringify(point.values) === JSON.stringify(values));
  return [
    card(null,
      caveatOf(tuning),
      figureRow([["Target", percent(target)], [`Party wins, on ${count(runs, "fresh seed")}`, percent(rate.value), rangeOf(rate)]]),
      table([["Where", ([pointer]) => h("code", "pointer", pointer)], ["Value", ([, value]) => h("b", "", value), "number"]], Object.entries(values)),
      draft !== null && applyButton(changes, draft, signal)),
    card("The party's win rate, in %, at each value that was tried",
      rateCurve("Win rate by value", tried.map((point) => [point.number, point.win_rate]), { spell: number, target, at: found?.number }),
      h("p", "muted note", "The dashed line is the target, and the thin lines are the 95% interval. A value far from the target is dropped after a few runs.")),
  ];
}

/** @type {import("./studies.js").Tool} */
export const tune = { about: "Finds the value that gives the party a win rate.", start: "Tune", runs: 20000, form, report };
