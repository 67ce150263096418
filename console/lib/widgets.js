import { fill, h } from "./dom.js";
import { when } from "./format.js";
import { action } from "./states.js";
/** @import {Child} from "./dom.js" */
/** @import {Page, Side} from "./types.js" */

/**
 * @param {Child} title
 * @param {{parent?: [string, string], about?: Child, actions?: Child}} [parts] `parent` is a label and an address.
 */
export const pageHead = (title, { parent, about, actions } = {}) =>
  h("div", "page-head",
    h("div", "",
      parent && h("a", { class: "crumb", href: parent[1] }, parent[0]),
      h("h1", "", title),
      about && h("div", "about", about)),
    actions && h("div", "row", actions));

/**
 * @param {Child} title
 * @param {Child[]} content
 */
export const card = (title, ...content) => h("section", "card", title && h("h2", "", title), ...content);

/**
 * @param {[string, string][]} links Labels and addresses.
 * @param {number} current
 */
export const tabs = (links, current) =>
  h("nav", { class: "tabs", "aria-label": "Views" },
    links.map(([label, href], index) => h("a", { href, "aria-current": index === current && "page" }, label)));

/**
 * @param {string} label
 * @param {Child} control
 */
export function field(label, control) {
  // Its name would otherwise take in the text of every option.
  if (control instanceof HTMLSelectElement) control.setAttribute("aria-label", label);
  return h("label", "field", h("span", "", label), control);
}

/**
 * @param {(string | [string, string])[]} options Values, or values and labels.
 * @param {string} value
 * @param {Record<string, unknown>} [props]
 * @param {(value: string) => unknown} [onChoice]
 */
export function select(options, value, props = {}, onChoice) {
  const pairs = options.map((option) => (typeof option === "string" ? [option, option] : option));
  if (!pairs.some(([each]) => each === value)) pairs.unshift([value, value]);
  const control = h("select", props, pairs.map(([each, label]) => h("option", { value: each, selected: each === value }, label)));
  control.addEventListener("change", () => onChoice?.(control.value));
  return control;
}

/**
 * @param {Child} text
 * @param {string} [kind]
 */
export const badge = (text, kind = "") => h("span", `badge ${kind}`, text);

/** @param {Side} side The party is a circle and the enemy a diamond, so colour is never the only sign. */
export const sideMark = (side) => h("span", { class: `mark ${side}`, role: "img", "aria-label": side });

/** @param {string} at */
export const time = (at) => h("time", { datetime: at, title: at }, when(at));

/** @param {[string, Child, Child?][]} figures Labels, values and notes. */
export const figureRow = (figures) =>
  h("dl", "figures", figures.map(([label, value, note]) => h("div", "", h("dt", "", label), h("dd", "", value, note && h("small", "", note)))));

/**
 * @template T
 * @typedef {[string, (item: T) => Child, string?]} Column A heading, a cell and a class.
 */

/**
 * @template T
 * @param {Column<T>[]} columns
 * @param {T[]} items
 */
const rowsOf = (columns, items) =>
  items.map((item) => h("tr", "", columns.map(([label, cell, kind]) => h("td", { class: kind, "data-label": label }, cell(item)))));

/**
 * @template T
 * @param {Column<T>[]} columns
 * @param {T[]} items
 * @param {string} [kind] `stacked` makes each row a block on a phone.
 */
export const table = (columns, items, kind = "") =>
  h("div", "scroll",
    h("table", kind,
      h("thead", "", h("tr", "", columns.map(([label, , align]) => h("th", { class: align, scope: "col" }, label)))),
      h("tbody", "", rowsOf(columns, items))));

/**
 * A table that grows by a page at each click.
 * @template T
 * @param {Column<T>[]} columns
 * @param {Page<T>} first
 * @param {(cursor: string) => Promise<Page<T>>} pageAt
 * @param {string} [kind]
 */
export function pagedTable(columns, first, pageAt, kind) {
  const shown = table(columns, first.items, kind);
  const [foot, trouble] = [h("div", "more"), h("div")];
  /** @param {string | null} cursor */
  const offer = (cursor) =>
    fill(foot, cursor && action("Show more", trouble, async () => {
      const page = await pageAt(cursor);
      shown.querySelector("tbody")?.append(...rowsOf(columns, page.items));
      offer(page.next);
    }));
  offer(first.next);
  return h("div", "", shown, trouble, foot);
}
