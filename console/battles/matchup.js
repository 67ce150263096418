// Chooses two teams for a ruleset, to play them or to try a draft on them.
import { api, path } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { heading, when } from "../lib/format.js";
import { copyOf, isObject, keysOf, setAt } from "../lib/json.js";
import { failure } from "../lib/states.js";
import { field, select, sideMark } from "../lib/widgets.js";
import { jsonEditor } from "../rules/json_editor.js";
/** @import {Example, ListedBattle, Matchup, Rules, Side} from "../lib/types.js" */

/** @type {Side[]} */
export const SIDES = ["party", "enemy"];

/**
 * The sides' own ids are dropped, so that a trial never shows up among a real player's battles.
 * @param {Matchup} request
 * @returns {Matchup}
 */
function teamsOf({ party, enemy, encounter }) {
  const dropped = { id: undefined, control: undefined, playouts: undefined };
  return copyOf({ party: { ...party, ...dropped }, enemy: { ...enemy, ...dropped }, encounter });
}

/**
 * @param {Matchup} matchup
 * @param {string} template
 */
function freeId(matchup, template) {
  const taken = new Set(SIDES.flatMap((side) => matchup[side].units.map((unit) => unit.id)));
  let id = template;
  for (let n = 2; taken.has(id); n++) id = `${template}-${n}`;
  return id;
}

/**
 * @param {Rules} rules
 * @param {Example[]} examples
 */
function firstMatchup(rules, examples) {
  const templates = keysOf(rules.templates);
  const fitting = examples.find(({ battle }) => SIDES.every((side) => battle[side].units.every((unit) => templates.includes(unit.template))));
  if (fitting) return teamsOf(fitting.battle);
  /** @type {Matchup} */
  const matchup = { party: { units: [] }, enemy: { units: [] } };
  for (const [index, side] of SIDES.entries()) {
    const template = templates[index] ?? templates[0];
    if (template) matchup[side].units.push({ id: freeId(matchup, template), template });
  }
  return matchup;
}

/**
 * @param {Rules} rules
 * @param {{name: string | null, examples: Example[], signal: AbortSignal, start?: Matchup, before?: HTMLElement[]}} context
 *   `name` is that of the stored ruleset, and `before` holds a view's own fields.
 */
export async function matchupEditor(rules, { name, examples, signal, start, before = [] }) {
  /** @type {ListedBattle[]} */
  const stored = name === null ? [] : (await api.get("v1/battles", { query: { ruleset: name, status: "finished", limit: 20 }, signal })).items;
  let matchup = start ?? firstMatchup(rules, examples);
  let isBroken = false;
  const [choices, teams, text, trouble] = [h("div", "contents"), h("div", "stack"), h("div"), h("div")];

  function redraw() {
    isBroken = false;
    drawTeams();
    drawJson();
  }

  function drawJson() {
    fill(text, jsonEditor(matchup, "Teams as JSON", (value) => {
      isBroken = !SIDES.every((side) => Array.isArray(value?.[side]?.units) && value[side].units.every(isObject));
      if (!isBroken) matchup = value;
      drawTeams();
    }).element);
  }

  /** @param {() => unknown} change */
  const changed = (change) => () => {
    change();
    redraw();
  };

  /**
   * @param {Record<string, any>[]} units
   * @param {number} index
   */
  function unitRow(units, index) {
    const unit = units[index];
    const level = h("input", { type: "number", min: 1, value: unit.level, "aria-label": `Level of ${unit.id}` });
    level.addEventListener("input", () => {
      setAt(unit, ["level"], level.value ? level.valueAsNumber : undefined);
      drawJson();
    });
    return h("li", "",
      h("span", "grow", h("b", "", `${unit.id}`), unit.template !== unit.id && h("small", "clip", `${unit.template ?? "custom unit"}`)),
      h("small", { "aria-hidden": "true" }, "Level"),
      level,
      h("button", { class: "quiet icon", "aria-label": `Remove ${unit.id}`, onclick: changed(() => units.splice(index, 1)) }, "×"));
  }

  /** @param {Side} side */
  function team(side) {
    const { units } = matchup[side];
    return h("div", "team-editor",
      h("h3", "name", sideMark(side), heading(side)),
      h("ul", "", units.map((_, index) => unitRow(units, index))),
      select([["", "Add a unit…"], ...keysOf(rules.templates)], "", { "aria-label": `Add to the ${side}` }, (template) =>
        changed(() => units.push({ id: freeId(matchup, template), template }))()));
  }

  /** @param {string} id */
  async function copyFrom(id) {
    try {
      matchup = teamsOf(await api.get(path`v1/battles/${id}/input`, { signal, isExact: true }));
      fill(trouble);
      redraw();
    } catch (error) {
      fill(trouble, failure(error));
    }
  }

  function drawTeams() {
    choices.hidden = isBroken;
    if (isBroken) return fill(teams, h("p", "notice warn", "The JSON below must be whole, with a party and an enemy, each with a list of units. Until then, the last teams that had them are used."));
    /** @type {[string, string][]} */
    const battles = stored.map(({ id, party, enemy, created_at }) => [id, `${party.id ?? "Party"} v ${enemy.id ?? "Enemy"}, ${when(created_at)}`]);
    const encounters = keysOf(rules.encounters);
    fill(choices,
      battles.length > 0 && field("Copy the teams of", select([["", "A stored battle…"], ...battles], "", {}, copyFrom)),
      encounters.length > 0 && !isObject(matchup.encounter) &&
        field("Encounter", select([["", "The rules' default"], ...encounters], `${matchup.encounter ?? ""}`, {}, (id) =>
          changed(() => setAt(matchup, ["encounter"], id || undefined))())));
    fill(teams, h("div", "halves", SIDES.map(team)));
  }

  redraw();
  return {
    element: h("div", "stack", h("div", "fields", before, choices), trouble, teams,
      h("details", { open: keysOf(rules.templates).length === 0 }, h("summary", "", "Equipment, attributes and the rest, as JSON"), text)),
    value: () => copyOf(matchup),
  };
}
