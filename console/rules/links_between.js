// Which skill adds which buff casts which skill.
import { withInherited } from "../lib/extends.js";
import { isObject, keysOf, pathOf, valueAt } from "../lib/json.js";
/** @import {Rules} from "../lib/types.js" */
/** @import {Remark} from "./draft.js" */

/** @typedef {{section: string, id: string, out: Edge[], into: Edge[], onRing: boolean}} Vertex */
/** @typedef {{from: Vertex, to: Vertex, label: string, onRing: boolean}} Edge */

/** @type {Record<string, [string, string, string]>} For an action: its key, the section that the key names, and a verb. */
const ACTIONS = {
  add_buff: ["buff", "buffs", "adds"],
  zone: ["buff", "buffs", "lays"],
  cast: ["skill", "skills", "casts"],
  grant_skill: ["skill", "skills", "grants"],
};

/** Of action lists, from one skill or buff. A draft is not held to the service's limits. */
const MOST_RUNS = 200;

/** @param {unknown} value */
const listOf = (value) => (Array.isArray(value) ? value : []);

/**
 * @param {unknown} part Of a skill or buff.
 * @returns {Record<string, any>[]} Its actions, however deep.
 */
const actionsIn = (part) =>
  isObject(part) ? [...(part.action ? [part] : []), ...["triggers", "actions", "then", "else", "options"].flatMap((key) => listOf(part[key]).flatMap(actionsIn))] : [];

/**
 * @param {Rules} rules
 * @param {unknown} part
 * @param {Set<string>} seen Each list is followed once with the same arguments.
 * @param {unknown} [given] The arguments of the list that `part` is.
 * @returns {Record<string, any>[]} Its actions and those of the lists that it runs, with arguments in place of `$NAME`.
 */
function actionsRunBy(rules, part, seen, given) {
  /** @param {unknown} object */
  const filledIn = (object) => Object.fromEntries(keysOf(object).map((key) => {
    const value = valueAt(object, [key]);
    return [key, typeof value === "string" && value.startsWith("$") ? valueAt(given, [value.slice(1)]) ?? value : value];
  }));
  return actionsIn(part).flatMap((action) => {
    if (action.action !== "run") return [filledIn(action)];
    const inner = filledIn(action.arguments);
    const use = JSON.stringify([action.list, inner]);
    if (seen.has(use) || seen.size === MOST_RUNS) return [];
    return actionsRunBy(rules, valueAt(rules, ["action_lists", `${action.list}`]), seen.add(use), inner);
  });
}

/**
 * All that can be reached from a vertex, itself included.
 * @param {Vertex} start
 * @param {(vertex: Vertex) => Vertex[]} neighbours
 */
function reach(start, neighbours) {
  const reached = new Set([start]);
  for (const vertex of reached) for (const other of neighbours(vertex)) reached.add(other);
  return reached;
}

class Graph {
  /** @type {Map<string, Vertex>} */
  vertices = new Map();

  /**
   * @param {Vertex | undefined} from
   * @param {Vertex | undefined} to
   * @param {string} label
   */
  join(from, to, label) {
    if (!from || !to) return;
    const known = from.out.find((edge) => edge.to === to);
    if (known) return void (known.label.split(", ").includes(label) || (known.label += `, ${label}`));
    const edge = { from, to, label, onRing: false };
    from.out.push(edge);
    to.into.push(edge);
  }

  /**
   * @param {string} section
   * @param {unknown} id
   */
  find(section, id) {
    return this.vertices.get(`${section}/${id}`);
  }

  /**
   * A ring that goes through an event is known only to the service, which spells it in a warning as
   * `'counter' -> casts 'riposte' -> damage -> 'counter'`.
   * @param {Remark} warning
   */
  joinRing({ pointer, detail }) {
    const steps = /^a ring of triggers.*?: ('.*'); break it/s.exec(detail)?.[1].split(" -> ") ?? [];
    let [at, event] = [this.find("buffs", pathOf(pointer)[1]), ""];
    for (const step of steps.slice(1)) {
      const [, casts, id] = /^(casts )?'(.*)'$/s.exec(step) ?? [];
      if (id === undefined) {
        event = step;
        continue;
      }
      const next = this.find(casts ? "skills" : "buffs", id);
      if (!casts) this.join(at, next, `on ${event}`);
      at = next;
    }
  }

  markRings() {
    for (const vertex of this.vertices.values()) {
      if (vertex.onRing || vertex.out.length === 0 || vertex.into.length === 0) continue;
      const ahead = reach(vertex, ({ out }) => out.map(({ to }) => to));
      const ring = reach(vertex, ({ into }) => into.map(({ from }) => from).filter((from) => ahead.has(from)));
      for (const edge of [...ring].flatMap(({ out }) => out)) if (ring.has(edge.to)) edge.onRing = edge.from.onRing = true;
    }
  }
}

/**
 * The groups of skills and buffs that are linked: those with rings first, then the largest.
 * @param {Rules} written
 * @param {Remark[]} warnings
 */
export function linkedGroups(written, warnings) {
  const rules = withInherited(written);
  const graph = new Graph();
  for (const section of ["skills", "buffs"]) {
    for (const id of keysOf(rules[section])) graph.vertices.set(`${section}/${id}`, { section, id, out: [], into: [], onRing: false });
  }
  for (const vertex of graph.vertices.values()) {
    const entry = rules[vertex.section][vertex.id];
    for (const action of actionsRunBy(rules, entry, new Set())) {
      const [key, section, verb] = valueAt(ACTIONS, [action.action]) ?? [];
      if (key) graph.join(vertex, graph.find(section, action[key]), verb);
    }
    for (const id of listOf(entry?.passives)) graph.join(vertex, graph.find("buffs", id), "passive");
    for (const known of listOf(entry?.skills)) graph.join(vertex, graph.find("skills", known?.skill ?? known), "grants");
  }
  for (const warning of warnings) graph.joinRing(warning);
  graph.markRings();

  const left = new Set(graph.vertices.values());
  const groups = [];
  for (const vertex of left) {
    const group = [...reach(vertex, ({ out, into }) => [...out.map(({ to }) => to), ...into.map(({ from }) => from)])];
    for (const member of group) left.delete(member);
    if (group.some(({ out }) => out.length > 0)) groups.push({ vertices: group, hasRing: group.some(({ onRing }) => onRing) });
  }
  return groups.sort((a, b) => Number(b.hasRing) - Number(a.hasRing) || b.vertices.length - a.vertices.length);
}
