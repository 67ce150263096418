import { fill, h, svg } from "../lib/dom.js";
import { count } from "../lib/format.js";
import { empty } from "../lib/states.js";
import { badge, card } from "../lib/widgets.js";
import { editorLink } from "./editor.js";
import { linkedGroups } from "./links_between.js";
/** @import {Draft} from "./draft.js" */
/** @import {Edge, Vertex} from "./links_between.js" */

const BOX = { width: 132, height: 32 };
const GAP = { x: 84, y: 22 };
const MARGIN = 34;
const LONGEST_LABEL = 16;
const MOST_GROUPS = 200;

/**
 * Each vertex stands one column to the right of the first that leads to it.
 * @param {Vertex[]} vertices
 */
function layOut(vertices) {
  /** @type {Map<Vertex, {x: number, y: number}>} */
  const places = new Map();
  /** @type {number[]} The next free row of each column. */
  const free = [];
  /** @param {Vertex[]} roots */
  function spread(roots) {
    const queue = roots.map((vertex) => ({ vertex, column: 0, row: 0 }));
    for (const { vertex, column, row: wanted } of queue) {
      if (places.has(vertex)) continue;
      const row = Math.max(free[column] ?? 0, wanted);
      free[column] = row + 1;
      places.set(vertex, { x: 2 + column * (BOX.width + GAP.x), y: 2 + row * (BOX.height + GAP.y) });
      for (const { to } of vertex.out) queue.push({ vertex: to, column: column + 1, row });
    }
  }
  spread(vertices.filter(({ into }) => into.length === 0));
  for (const vertex of [...vertices.filter(({ onRing }) => onRing), ...vertices]) spread([vertex]);
  return { places, width: free.length * (BOX.width + GAP.x) - GAP.x + 4, height: Math.max(...free) * (BOX.height + GAP.y) - GAP.y + 4 };
}

/**
 * @param {Edge} edge
 * @param {{x: number, y: number}} from
 * @param {{x: number, y: number}} to
 */
function arrow({ label, onRing, from: { out } }, from, to) {
  const kind = onRing ? "edge ring" : "edge";
  if (to.x > from.x) {
    const [x0, y0, x1, y1] = [from.x + BOX.width, from.y + BOX.height / 2, to.x, to.y + BOX.height / 2];
    return svg("g", kind,
      svg("path", { d: `M${x0} ${y0}C${x0 + GAP.x / 2} ${y0} ${x1 - GAP.x / 2} ${y1} ${x1 - 6} ${y1}` }),
      svg("path", { class: "head", d: `M${x1} ${y1}l-8-4v8z` }),
      // The label goes at the end that fewer arrows share.
      svg("text", y0 === y1 ? { x: (x0 + x1) / 2, y: y0 - 5 } : out.length === 1 ? { x: x0 + 22, y: y0 + 13 } : { x: x1 - 26, y: y1 + 13 }, label));
  }
  // One that leads back passes underneath.
  const [x0, y0, x1, y1] = [from.x + BOX.width * 0.7, from.y + BOX.height, to.x + BOX.width * 0.3, to.y + BOX.height];
  const low = Math.max(y0, y1) + 26;
  return svg("g", kind,
    svg("path", { d: `M${x0} ${y0}C${x0} ${low} ${x1} ${low} ${x1} ${y1 + 6}` }),
    svg("path", { class: "head", d: `M${x1} ${y1}l-4 8h8z` }),
    svg("text", { x: (x0 + x1) / 2, y: low + 4 }, label));
}

/**
 * @param {string} name The ruleset's.
 * @param {{vertices: Vertex[], hasRing: boolean}} group
 */
function drawing(name, { vertices, hasRing }) {
  const { places, width, height } = layOut(vertices);
  /** @param {Vertex} vertex */
  const at = (vertex) => places.get(vertex) ?? { x: 0, y: 0 };
  const edges = vertices.flatMap(({ out }) => out);
  /** @param {Vertex} vertex */
  function box(vertex) {
    const { section, id, out, onRing } = vertex;
    const told = [`${section === "skills" ? "Skill" : "Buff"} ${id}`, ...out.map(({ label, to }) => `${label} ${to.id}`)].join(", ");
    const letters = [...id];
    return svg("a", { class: `vertex ${section} ${onRing ? "ring" : ""}`, href: editorLink(name, [section, id]), "aria-label": told },
      svg("title", "", told),
      svg("rect", { ...at(vertex), ...BOX, rx: section === "skills" ? 4 : BOX.height / 2 }),
      svg("text", { x: at(vertex).x + BOX.width / 2, y: at(vertex).y + 20 }, letters.length > LONGEST_LABEL ? `${letters.slice(0, LONGEST_LABEL - 1).join("")}…` : id));
  }
  const leadsBack = edges.some(({ from, to }) => at(to).x <= at(from).x);
  const tall = height + (leadsBack ? MARGIN : 0);
  return h("figure", hasRing ? "links has-ring" : "links",
    hasRing && h("figcaption", "", badge("Ring", "warn")),
    svg("svg", { width, height: tall, viewBox: `0 0 ${width} ${tall}`, "--width": `${width}px` },
      edges.map((edge) => arrow(edge, at(edge.from), at(edge.to))), vertices.map(box)));
}

/** @param {Draft} draft */
export async function graphView(draft) {
  await draft.check();
  const groups = linkedGroups(draft.rules, draft.remarks);
  if (groups.length === 0) return card(null, empty("Nothing is linked", "A skill that adds a buff, or a buff that casts a skill, would show here."));
  const place = h("div", "link-groups");
  const search = h("input", { type: "search", placeholder: "Find a skill or buff", "aria-label": "Find a skill or buff", oninput: draw });
  function draw() {
    const wanted = search.value.trim().toLowerCase();
    const found = groups.filter(({ vertices }) => vertices.some(({ id }) => id.toLowerCase().includes(wanted)));
    fill(place,
      found.slice(0, MOST_GROUPS).map((group) => drawing(draft.name, group)),
      found.length > MOST_GROUPS && h("p", "muted", `And ${count(found.length - MOST_GROUPS, "more group")}. Type to find one.`),
      found.length === 0 && h("p", "muted", "No linked skill or buff has such an id."));
  }
  draw();
  return card(null,
    h("header", "",
      h("p", "legend", h("span", "", h("span", "key skills"), "Skill"), h("span", "", h("span", "key buffs"), "Buff"), h("span", "ring", h("span", "swatch"), "Ring: each can lead to the next, and back")),
      search),
    (Boolean(draft.trouble) || draft.faults.length > 0) && h("p", "notice warn", "Rings that pass through an event, such as a counter that answers a counter, show only once the service has checked the rules and found no fault. Where there are keys, that needs one with the scope admin."),
    place);
}
