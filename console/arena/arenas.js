import { battleTable } from "../battles/list.js";
import { api, path } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { count, number, rulesetName, when } from "../lib/format.js";
import { go, link } from "../lib/links.js";
import { empty, loadInto } from "../lib/states.js";
import { badge, card, pagedTable, pageHead, select } from "../lib/widgets.js";
/** @import {Page, RulesetRef, Visit} from "../lib/types.js" */

/** @typedef {{name: string, ruleset: RulesetRef, rating: {system: "elo" | "glicko2" | "ladder"}, season: number, season_ends_at: string | null, players: number}} Arena */
/** @typedef {{rank: number | null, player: string, rating: number, deviation?: number, wins: number, losses: number, draws: number}} Standing */

const SYSTEMS = { elo: "Elo", glicko2: "Glicko-2", ladder: "Ladder" };

/** @param {Arena} arena */
export const ratingLabel = ({ rating }) => (rating.system === "ladder" ? "Rung" : "Rating");

/**
 * @param {string} arena
 * @param {string} player
 */
export const playerLink = (arena, player) => h("a", { href: link(["arenas", arena, "players", player]) }, player);

/** @param {Standing} standing */
export const ratingOf = ({ rating, deviation }) => [number(rating, 0), deviation !== undefined && h("small", "", ` ± ${number(deviation, 0)}`)];

/** @param {Visit} visit */
export async function arenaList({ signal }) {
  /** @type {(cursor: string) => Promise<Page<Arena>>} */
  const pageAt = (cursor) => api.get("v1/arenas", { query: { cursor }, signal });
  const first = await pageAt("");
  return [
    pageHead("Arena", { about: "Players save a defense, and others attack it." }),
    card(null, first.items.length === 0
      ? empty("No arenas yet", ["Your backend opens one with ", h("code", "", 'PUT /v1/arenas/main {"ruleset": "NAME"}'), ", and then saves its players' defenses."])
      : pagedTable([
        ["Name", ({ name }) => h("a", { href: link(["arenas", name]) }, h("b", "", name))],
        ["Rules", ({ ruleset }) => rulesetName(ruleset)],
        ["Ratings", ({ rating }) => SYSTEMS[rating.system]],
        ["Season", ({ season }) => season, "number"],
        ["Players", ({ players }) => number(players), "number"],
      ], first, pageAt, "stacked")),
  ];
}

/**
 * @param {Arena} arena
 * @param {Visit} visit
 */
async function leaderboard(arena, { query, signal }) {
  const around = query.get("around");
  /** @type {(cursor: string) => Promise<Page<Standing>>} */
  const pageAt = (cursor) =>
    api.get(path`v1/arenas/${arena.name}/leaderboard`, { query: { limit: 25, season: query.get("season"), ...(cursor ? { cursor } : { around }) }, signal });
  const first = await pageAt("");
  if (first.items.length === 0) return empty("Nobody is ranked", "A player joins when your backend saves their defense. Bots are not listed.");
  return pagedTable([
    ["Rank", ({ rank }) => h("b", "", number(rank)), "rank"],
    ["Player", ({ player }) => [playerLink(arena.name, player), " ", player === around && badge("Found", "party")]],
    [ratingLabel(arena), ratingOf, "number"],
    ["Won", ({ wins }) => number(wins), "number"],
    ["Lost", ({ losses }) => number(losses), "number"],
    ["Drawn", ({ draws }) => number(draws), "number"],
  ], first, pageAt, "dense");
}

/** @param {Visit} visit */
export async function arenaPage(visit) {
  const { params: [name], query, signal } = visit;
  /** @type {Arena} */
  const arena = await api.get(path`v1/arenas/${name}`, { signal });
  /** @type {[string, string][]} */
  const seasons = Array.from({ length: arena.season }, (_, age) => [age ? `${arena.season - age}` : "", `Season ${arena.season - age}${age ? ", final" : ""}`]);
  const player = h("input", { "aria-label": "Player id", placeholder: "Player id", required: true, autocapitalize: "off" });
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    go(link(["arenas", name, "players", player.value.trim()]));
  };
  return [
    pageHead(name, {
      parent: ["Arena", "#/arenas"],
      about: [
        h("span", "", count(arena.players, "player")),
        h("span", "", SYSTEMS[arena.rating.system]),
        h("a", { href: link(["rules", arena.ruleset.name ?? ""], { version: arena.ruleset.version }) }, rulesetName(arena.ruleset)),
        arena.season_ends_at && h("span", "", `Season ${arena.season} ends ${when(arena.season_ends_at)}`),
      ],
      actions: h("form", { class: "row tight", onsubmit }, player, h("button", "", "Find")),
    }),
    card(null,
      h("header", "", h("h2", "", "Leaderboard"), select(seasons, query.get("season") ?? "", { "aria-label": "Season" }, (season) => go(link(["arenas", name], { season })))),
      loadInto(h("div"), () => leaderboard(arena, visit))),
    card("The latest attacks",
      loadInto(h("div"), async () => (await battleTable(new URLSearchParams({ arena: name }), signal)) ?? h("p", "muted", "None yet. An attack shows here once it is settled."))),
  ];
}
