import { battleTable } from "../battles/list.js";
import { matchupEditor } from "../battles/matchup.js";
import { allItems, api, path } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { go, link } from "../lib/links.js";
import { action, loadInto } from "../lib/states.js";
import { card, field, pageHead, select } from "../lib/widgets.js";
/** @import {Example, RulesetVersion, Side, Visit} from "../lib/types.js" */

/**
 * Starts a battle with one side on commands, and opens it.
 * @param {import("../lib/types.js").Matchup & {ruleset: unknown, tags: Record<string, string>}} request
 * @param {Side} side
 * @param {number} [playouts] With any, the search plays the other side.
 */
export async function startPlaying(request, side, playouts) {
  const body = { ...request, [side]: { ...request[side], control: "commands" } };
  const other = side === "party" ? "enemy" : "party";
  if (playouts) body[other] = { ...request[other], control: "search", playouts };
  go(link(["play", (await api.post("v1/battles", { query: { events: false }, body })).id], { side }));
}

/** @param {Visit} visit */
export async function setupPage({ query, signal }) {
  /** @type {[RulesetVersion[], {items: Example[]}]} */
  const [stored, { items: examples }] = await Promise.all([allItems("v1/rulesets", signal), api.get("v1/examples", { signal })]);
  /** @type {[string, string][]} */
  const sources = [
    ...stored.map(({ name, version }) => /** @type {[string, string]} */ ([link(["play"], { ruleset: name }), `${name}@${version}`])),
    ...examples.map(({ name }) => /** @type {[string, string]} */ ([link(["play"], { example: name }), `Example: ${name}`])),
  ];
  const name = query.has("example") ? null : (query.get("ruleset") ?? stored[0]?.name ?? null);
  const example = examples.find((each) => each.name === (query.get("example") ?? "starter")) ?? examples[0];
  const rules = name === null ? example.battle.ruleset : (await api.get(path`v1/rulesets/${name}`, { signal })).ruleset;

  const side = select([["party", "The party"], ["enemy", "The enemy"]], "party");
  const opponent = select([["0", "Auto-play"], ["30", "The search, quick"], ["200", "The search"], ["2000", "The search, thorough"]], "0");
  const source = select(sources, link(["play"], name === null ? { example: example.name } : { ruleset: name }), {}, go);
  const teams = await matchupEditor(rules, { name, examples, signal, before: [field("Rules", source), field("You play", side), field("Opponent", opponent)] });
  const trouble = h("div");
  const start = () => startPlaying({ ...teams.value(), ruleset: name ?? rules, tags: { console: "play" } }, /** @type {Side} */ (side.value), Number(opponent.value));
  /** @param {{id: string}} battle */
  const resume = ({ id }) => h("a", { class: "button small", href: link(["play", id]) }, "Play on");
  return [
    pageHead("Play", { about: "Take one side of a battle. Auto-play or the search plays the other." }),
    card("A new battle",
      teams.element,
      trouble,
      h("div", "row", action("Start the battle", trouble, start, "primary"))),
    card("Waiting for a move",
      loadInto(h("div"), async () =>
        (await battleTable(new URLSearchParams({ status: "waiting" }), signal, resume)) ?? h("p", "muted", "None. A battle that you leave midway waits here for a day."))),
  ];
}
