import { api } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { changesBetween } from "../lib/json.js";
import { go, link } from "../lib/links.js";
import { empty } from "../lib/states.js";
import { card, field, pagedTable, pageHead, time } from "../lib/widgets.js";
/** @import {Page, Visit} from "../lib/types.js" */

/** @typedef {{at: string, via: string, key: string | null, action: string, target: Record<string, string>, before: object | null, after: object | null, note: string | null}} Entry */

/** @type {[string, string, string][]} Each filter's name, label and hint. */
const FILTERS = [["action", "Action", "player.ban"], ["key", "API key", "Its name"], ["target", "Target", "An arena or a ruleset"], ["player", "Player", ""]];
/** @type {Record<string, string>} */
const AUTHORS = { api: "No key", command: "A command", service: "The service" };

/** @param {Entry} entry */
const changesOf = ({ before, after }) =>
  changesBetween(before ?? {}, after ?? {}).filter(({ path }) => path.at(-1) !== "hash").map((change) =>
    h("div", "change", h("span", "muted", change.path.join(" › "), " "),
      change.before !== undefined && [h("del", "", JSON.stringify(change.before)), " "],
      change.after !== undefined && h("ins", "", JSON.stringify(change.after))));

/** @param {Visit} visit */
export async function auditPage({ query, signal }) {
  /** @type {(cursor: string) => Promise<Page<Entry>>} */
  const pageAt = (cursor) => api.get("v1/audit", { query: { ...Object.fromEntries(FILTERS.map(([name]) => [name, query.get(name)])), cursor }, signal });
  const first = await pageAt("");
  const inputs = FILTERS.map(([name, , placeholder]) => h("input", { name, placeholder, value: query.get(name), autocapitalize: "off" }));
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    go(link(["audit"], Object.fromEntries(inputs.map(({ name, value }) => [name, value.trim()]))));
  };
  return [
    pageHead("Audit", { about: "Who changed what, the newest first." }),
    h("form", { class: "card filters", onsubmit },
      h("div", "fields", FILTERS.map(([, label], index) => field(label, inputs[index])), h("div", "row", h("button", "primary", "Search")))),
    card(null, first.items.length === 0 ? empty("No change matches", "Publishing rules, changing an arena, and granting or banning all show here.") : pagedTable([
      ["Action", ({ action, note }) => [h("b", "", action), note && h("small", "block", note)]],
      ["Target", ({ target }) => Object.entries(target).map(([kind, name]) =>
        h("div", "change", h("span", "muted", kind, " "), h("a", { href: link(["audit"], { [kind === "player" ? "player" : "target"]: name }) }, name)))],
      ["By", ({ key, via }) => key ?? h("span", "muted", AUTHORS[via])],
      ["Change", changesOf, "wide"],
      ["When", ({ at }) => time(at)],
    ], first, pageAt, "stacked dense")),
  ];
}
