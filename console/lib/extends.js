import { isObject, keysOf, valueAt } from "./json.js";
/** @import {Rules} from "./types.js" */

const SECTIONS = ["skills", "buffs", "items", "templates"];
const MAPS = ["attributes", "growth", "resources", "variables", "cost", "fields", "values"];
const MOST_PARENTS = 32;

/**
 * A child keeps its own name, so that it can be told from its parent.
 * @param {Record<string, any>} section
 * @param {unknown} id
 * @param {number} depth A draft may have a ring.
 * @returns {Record<string, any>}
 */
function inherited(section, id, depth) {
  const own = valueAt(section, [`${id}`]);
  if (!isObject(own) || own.extends === undefined || depth === MOST_PARENTS) return own;
  const parent = { ...inherited(section, own.extends, depth + 1) };
  const maps = MAPS.filter((key) => key in parent && key in own).map((key) => [key, { ...parent[key], ...own[key] }]);
  return { ...parent, name: undefined, ...own, ...Object.fromEntries(maps) };
}

/**
 * For showing what a definition does. The editor works on the rules as they are written.
 * @param {Rules} rules
 * @returns {Rules}
 */
export function withInherited(rules) {
  const sections = SECTIONS.map((key) => [key, Object.fromEntries(keysOf(rules[key]).map((id) => [id, inherited(rules[key], id, 0)]))]);
  return { ...rules, ...Object.fromEntries(sections) };
}
