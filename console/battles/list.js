import { api } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { rulesetName, teamName } from "../lib/format.js";
import { go, link } from "../lib/links.js";
import { action, empty, loadInto } from "../lib/states.js";
import { badge, card, pagedTable, pageHead, sideMark, time } from "../lib/widgets.js";
import { filterForm, filtersIn } from "./filters.js";
/** @import {Battle, Example, ListedBattle, Page, Side, Visit} from "../lib/types.js" */
/** @import {Column} from "../lib/widgets.js" */

/** @param {Pick<Battle, "status" | "outcome" | "verdict">} battle */
export function outcomeBadge({ status, outcome, verdict }) {
  if (outcome === null) return badge(status === "waiting" ? "Waiting" : "Issued", "warn");
  const result = outcome === "draw" ? badge("Draw") : badge(outcome === "party" ? "Party won" : "Enemy won", outcome);
  return verdict?.valid === false ? [result, " ", badge("False claim", "warn")] : result;
}

/** @param {Side} side */
const sideCell = (side) => (/** @type {ListedBattle} */ battle) => {
  const [{ id, team }, mark] = [battle[side], sideMark(side)];
  return [
    h("div", "name", mark, id ? h("a", { class: "plain", href: link(["battles"], { participant: id }) }, id) : h("span", "muted", "No id")),
    h("small", { class: "clip", title: teamName(team) }, teamName(team)),
  ];
};

/**
 * @param {URLSearchParams} filters
 * @param {AbortSignal} signal
 * @param {(battle: ListedBattle) => HTMLElement} [open]
 * @returns {Promise<HTMLElement | null>} Null when none match.
 */
export async function battleTable(filters, signal, open) {
  /** @type {(cursor: string) => Promise<Page<ListedBattle>>} */
  const pageAt = (cursor) => api.get("v1/battles", { query: new URLSearchParams([...filters, ["limit", "25"], ["cursor", cursor]]), signal });
  /** @type {Column<ListedBattle>[]} */
  const columns = [
    ["Party", sideCell("party")],
    ["Enemy", sideCell("enemy")],
    ["Outcome", outcomeBadge],
    ["Rounds", (battle) => battle.rounds, "number"],
    ["Rules", (battle) => [rulesetName(battle.ruleset), battle.arena && h("small", "clip", `Arena ${battle.arena}`)]],
    ["When", (battle) => time(battle.created_at)],
    ["", open ?? ((battle) => h("a", { class: "button small", href: link(["battles", battle.id]) }, battle.status === "finished" ? "Replay" : "Open")), "number"],
  ];
  const first = await pageAt("");
  return first.items.length > 0 ? pagedTable(columns, first, pageAt, "stacked battles") : null;
}

/** @param {AbortSignal} signal */
async function exampleButtons(signal) {
  /** @type {Page<Example>} */
  const { items } = await api.get("v1/examples", { signal });
  const trouble = h("div");
  /** @param {Example} example */
  const run = ({ name, battle }) => async () => {
    const body = { ...battle, tags: { ...battle.tags, example: name } };
    go(link(["battles", (await api.post("v1/battles", { query: { events: false }, body })).id]));
  };
  const starter = items.find(({ name }) => name === "starter") ?? items[0];
  return [
    h("div", "row",
      action("Run an example", trouble, run(starter), "primary"),
      items.filter((example) => example !== starter).map((example) => action(`Run ${example.name}`, trouble, run(example)))),
    trouble,
  ];
}

/** @param {Visit} visit */
export async function battleList({ query, signal }) {
  const filters = filtersIn(query);
  const id = h("input", { "aria-label": "Battle id", placeholder: "Battle id", required: true, pattern: "\\s*\\w+\\s*" });
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    go(link(["battles", id.value.trim()]));
  };
  const none = () =>
    filters.size > 0
      ? empty("No battle matches", "All filters must hold, and names are case-sensitive.", h("a", { class: "button", href: "#/battles" }, "Clear the filters"))
      : empty("No battles yet", ["Those that your backend posts to ", h("code", "", "/v1/battles"), " appear here."]);
  return [
    pageHead("Battles", { about: "The newest first.", actions: h("form", { class: "row tight", onsubmit }, id, h("button", "", "Open")) }),
    filterForm(filters, {
      submit: [h("button", "primary", "Search"), filters.size > 0 && h("a", { class: "button quiet", href: "#/battles" }, "Clear")],
      onSubmit: (values) => go(link(["battles"], values)),
    }),
    loadInto(card(null), async () => (await battleTable(filters, signal)) ?? none()),
    card("Examples", h("p", "muted", "An example adds one battle, and changes no rules."), loadInto(h("div", "stack"), () => exampleButtons(signal))),
  ];
}
