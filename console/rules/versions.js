import { allItems, api, path } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { count } from "../lib/format.js";
import { changesBetween } from "../lib/json.js";
import { go, link } from "../lib/links.js";
import { badge, card, field, select, table, time } from "../lib/widgets.js";
import { diffTable } from "./diff.js";
import { jsonEditor } from "./json_editor.js";
/** @import {RulesetVersion, StoredRuleset} from "../lib/types.js" */
/** @import {Draft} from "./draft.js" */

/**
 * @param {Draft} draft
 * @param {string} version
 * @returns {Promise<StoredRuleset>}
 */
const versionOf = ({ name, signal }, version) => api.get(path`v1/rulesets/${name}@${version}`, { signal, isExact: true });

/**
 * @param {Draft} draft
 * @param {URLSearchParams} query
 */
export async function versionsView(draft, query) {
  const { name, latest } = draft;
  const to = query.get("to") ?? `${latest.version}`;
  const from = query.get("from") ?? `${Math.max(Number(to) - 1, 1)}`;
  const [versions, before, after] = await Promise.all([
    /** @type {Promise<RulesetVersion[]>} */ (allItems(path`v1/rulesets/${name}/versions`, draft.signal)), versionOf(draft, from), versionOf(draft, to)]);
  /** @param {{from?: string | number, to?: string | number}} pair */
  const comparing = (pair) => link(["rules", name, "versions"], { from, to, ...pair });
  /** @type {[string, string][]} */
  const options = versions.map(({ version }) => [`${version}`, `Version ${version}`]);
  const changes = changesBetween(before.ruleset, after.ruleset);
  return [
    card("Compare",
      h("div", "fields",
        field("From", select(options, from, {}, (version) => go(comparing({ from: version })))),
        field("To", select(options, to, {}, (version) => go(comparing({ to: version }))))),
      versions.length === 1 && h("p", "muted", "There is only one version so far. Publish a draft to make another."),
      changes.length > 0 && h("p", "muted", `${count(changes.length, "change")}.`),
      versions.length > 1 && diffTable(changes, [`Version ${from}`, `Version ${to}`])),
    card("All versions", table([
      ["Version", ({ version }) => [h("a", { href: link(["rules", name], { version }) }, `Version ${version}`), " ", version === latest.version && badge("Latest", "good")]],
      ["Published", ({ created_at }) => time(created_at)],
      ["Hash", ({ hash }) => h("code", { title: hash }, hash.slice(0, 12))],
      ["", ({ version }) => h("div", "row end",
        version > 1 && h("a", { href: comparing({ from: version - 1, to: version }) }, "What changed"),
        h("a", { href: link(["battles"], { ruleset: `${name}@${version}` }) }, "Battles"))],
    ], versions, "stacked")),
  ];
}

/**
 * One version as it was published.
 * @param {Draft} draft
 * @param {string} version
 */
export async function publishedView(draft, version) {
  const { ruleset, created_at } = await versionOf(draft, version);
  const isLatest = Number(version) === draft.latest.version;
  const restore = () => {
    if (draft.changes.length > 0 && !confirm("This replaces the edits in your draft. Go on?")) return;
    draft.replace(ruleset, draft.latest);
    go(link(["rules", draft.name, "publish"]));
  };
  return card(null,
    h("header", "",
      h("div", "", h("h2", "", `Version ${version}`), h("p", "muted", "Published ", time(created_at), ". A version never changes.")),
      isLatest
        ? h("a", { class: "button", href: link(["rules", draft.name]) }, "Edit")
        : h("div", "row", h("a", { class: "button", href: link(["rules", draft.name, "versions"], { from: version }) }, "Compare with the latest"), h("button", { onclick: restore }, "Restore as a draft"))),
    jsonEditor(ruleset, `Version ${version}`, null).element);
}
