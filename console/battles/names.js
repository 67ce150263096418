// The replay shows what the rules call a template or a skill, while a search takes its id.
import { api, path } from "../lib/api.js";
import { keysOf, valueAt } from "../lib/json.js";
/** @import {ListedBattle, Rules} from "../lib/types.js" */

const SECTIONS = { template: "templates", skill: "skills" };
const MOST_RULESETS = 8;

/**
 * The rules of the latest battles.
 * @param {string | null} ruleset
 * @returns {Promise<Rules[]>}
 */
async function recentRules(ruleset) {
  /** @type {{items: ListedBattle[]}} */
  const { items } = await api.get("v1/battles", { query: { ruleset, status: "finished", limit: 200 } });
  const oneOfEach = [...new Map(items.map((battle) => [battle.ruleset.hash, battle.id])).values()].slice(0, MOST_RULESETS);
  return Promise.all(oneOfEach.map(async (id) => (await api.get(path`v1/battles/${id}/input`)).ruleset));
}

/**
 * Puts ids in the place of names. What is an id already, or is not known, stays.
 * @param {URLSearchParams} filters
 */
export async function withIds(filters) {
  if (!Object.keys(SECTIONS).some((key) => filters.has(key))) return filters;
  // The search itself will say what is wrong.
  const rulesets = await recentRules(filters.get("ruleset")).catch(() => []);
  return new URLSearchParams([...filters].map(([key, text]) => {
    const section = valueAt(SECTIONS, [key]);
    const known = rulesets.flatMap((rules) => keysOf(rules[section]).map((id) => [id, `${rules[section][id].name ?? id}`]));
    const found = known.find(([id]) => id === text) ?? known.find((names) => names.some((name) => name.toLowerCase() === text.toLowerCase()));
    return [key, found?.[0] ?? text];
  }));
}
