import { battleTable } from "../battles/list.js";
import { api, path } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { count, number, rulesetName, when } from "../lib/format.js";
import { go, link } from "../lib/links.js";
import { empty, loadInto } from "../lib/states.js";
import { badge, card, pagedTable, pageHead, select } from "../lib/widgets.js";
/** @import {Page, RulesetRef, Visit} from "../lib/types.js" */

/** @typedef {{name: string, ruleset: RulesetRef, rating: {system: "elo" | "glicko2" | "ladder"}, season: number, season_ends_at: string | null, players: number, behind?: {latest: number, status: string, player?: string}}} Arena */
/** @typedef {{rank: number | null, player: string, group?: string, rating: number, deviation?: number, wins: number, losses: number, draws: number}} Standing */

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

/** @typedef {{season?: string | null, snapshot?: string | null}} Board Neither means the live one. */
/** @typedef {{id: string, key: string | null, status: string, taken_at: string}} Snapshot */

const MOST_LISTED = 200;

/**
 * @param {Arena} arena
 * @param {Board & {group: string | null, around: string | null}} asked
 * @param {AbortSignal} signal
 */
async function leaderboard(arena, { around, ...board }, signal) {
  /** @type {(cursor: string) => Promise<Page<Standing>>} */
  const pageAt = (cursor) => api.get(path`v1/arenas/${arena.name}/leaderboard`, { query: { limit: 25, ...board, ...(cursor ? { cursor } : { around }) }, signal });
  const first = await pageAt("");
  if (first.items.length === 0) return empty("Nobody is ranked here", "A player joins when your backend saves their defense. Bots are not listed.");
  return pagedTable([
    ["Rank", ({ rank }) => h("b", "", number(rank)), "rank"],
    ["Player", ({ player, group }) => [playerLink(arena.name, player), " ", group && [badge(group), " "], player === around && badge("Found", "party")]],
    [ratingLabel(arena), ratingOf, "number"],
    ["Won", ({ wins }) => number(wins), "number"],
    ["Lost", ({ losses }) => number(losses), "number"],
    ["Drawn", ({ draws }) => number(draws), "number"],
  ], first, pageAt, "dense");
}

/** @param {Arena} arena */
function lagNotice({ behind, ruleset, name }) {
  if (!behind) return null;
  const reason = behind.player
    ? ["It would break the defense of ", playerLink(name, behind.player), "."]
    : behind.status === "checking" ? "The arena moves to it once every defense has been checked." : "The arena stays on its version until you change that.";
  return h("div", "notice warn", h("strong", "", `Version ${behind.latest} of ${ruleset.name} has other rules`), h("p", "", reason));
}

/**
 * The filters for the battles of the season or up to the snapshot that is shown.
 * @param {string} name
 * @param {Board} board
 * @param {AbortSignal} signal
 */
async function attacksOn(name, { season, snapshot }, signal) {
  const taken = snapshot ? await api.get(path`v1/arenas/${name}/snapshots/${snapshot}`, { signal }) : null;
  const dates = taken || season ? await api.get(path`v1/arenas/${name}/seasons/${taken?.season ?? season}`, { signal }) : {};
  return new URLSearchParams({ arena: name, since: dates.started_at ?? "", until: taken?.taken_at ?? dates.ends_at ?? "" });
}

/** @param {Visit} visit */
export async function arenaPage({ params: [name], query, signal }) {
  const route = path`v1/arenas/${name}`;
  const [board, around] = [{ season: query.get("season"), snapshot: query.get("snapshot") }, query.get("around")];
  /** @type {[Arena, Page<Snapshot>, Page<{group: string, players: number}>]} */
  const [arena, snapshots, groups] = await Promise.all([
    api.get(route, { signal }),
    api.get(`${route}/snapshots`, { query: { limit: MOST_LISTED }, signal }),
    api.get(`${route}/groups`, { query: { ...board, limit: MOST_LISTED }, signal }),
  ]);
  /** @type {[string, string][]} */
  const seasons = Array.from({ length: arena.season }, (_, age) => [age ? `${arena.season - age}` : "", `Season ${arena.season - age}${age ? ", final" : ""}`]);
  /** @type {[string, string][]} */
  const moments = snapshots.items.filter(({ status }) => status === "ready").map(({ id, key, taken_at }) => [id, [when(taken_at), key].filter(Boolean).join(" · ")]);
  const group = query.get("group");
  /** @param {Record<string, string | null>} choice */
  const choose = (choice) => go(link(["arenas", name], choice));
  const groupInput = h("input", { "aria-label": "Group", placeholder: "Group", list: "groups", value: group, onchange: () => choose({ ...board, group: groupInput.value.trim() }) });
  const player = h("input", { "aria-label": "Player id", placeholder: "Player id", required: true, autocapitalize: "off" });
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    // A player's own page is of the present.
    if (board.season || board.snapshot) choose({ ...board, around: player.value.trim() });
    else go(link(["arenas", name, "players", player.value.trim()]));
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
    lagNotice(arena),
    card(null,
      h("header", "", h("h2", "", "Leaderboard"), h("div", "row tight",
        groups.items.length > 0 && [groupInput, h("datalist", { id: "groups" }, groups.items.map((each) => h("option", { value: each.group })))],
        moments.length > 0 && select([["", "No snapshot"], ...moments], board.snapshot ?? "", { "aria-label": "Snapshot" }, (snapshot) => choose({ snapshot, group })),
        !board.snapshot && select(seasons, board.season ?? "", { "aria-label": "Season" }, (season) => choose({ season, group })))),
      groups.items.length > 0 && h("div", "row tight groups",
        [{ group: "", players: null }, ...groups.items].map((each) =>
          h("a", { class: "button small", href: link(["arenas", name], { ...board, group: each.group }), "aria-current": !around && each.group === (group ?? "") && "true" },
            each.group || "No group", each.players && h("small", "", number(each.players))))),
      loadInto(h("div"), () => leaderboard(arena, { ...board, group, around }, signal))),
    card(board.snapshot ? "The last attacks before it" : board.season ? `The last attacks of season ${board.season}` : "The latest attacks",
      loadInto(h("div"), async () => (await battleTable(await attacksOn(name, board, signal), signal)) ?? h("p", "muted", "None yet. An attack shows here once it is settled."))),
  ];
}
