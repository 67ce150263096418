import { api, path } from "../lib/api.js";
import { LineChart } from "../lib/charts.js";
import { h } from "../lib/dom.js";
import { count, heading, number, signed, teamName, when } from "../lib/format.js";
import { link } from "../lib/links.js";
import { empty } from "../lib/states.js";
import { badge, card, figureRow, pagedTable, pageHead, time } from "../lib/widgets.js";
import { playerLink, ratingLabel, ratingOf } from "./arenas.js";
/** @import {Page, Visit} from "../lib/types.js" */
/** @import {Arena, Standing} from "./arenas.js" */

/** @typedef {{kind: "attack" | "defense" | "adjustment" | "season", at: string, before: number, after: number, change: number, battle?: string, opponent?: string, result?: "win" | "loss" | "draw"}} Entry */
/** @typedef {Standing & {season: number, bot: boolean, banned: boolean, defense_broken: boolean, defense: Team | Team[]}} Player */
/** @typedef {{units: {template?: string}[]}} Team */

const CHARTED = 500;
const KINDS = { attack: "Attacked ", defense: "Attacked by ", adjustment: "Adjusted", season: "New season" };
const RESULTS = { win: "good", loss: "bad", draw: "" };

/**
 * @param {Arena} arena
 * @param {Entry[]} newestFirst
 */
function ratingChart(arena, newestFirst) {
  const entries = newestFirst.toReversed();
  // A step for each change: by the clock, an evening's attacks would be one vertical line.
  /** @type {[number, number][]} */
  const points = [entries[0].before, ...entries.map(({ after }) => after)].map((rating, index) => [index, rating]);
  const times = entries.map(({ at }) => when(at));
  /** @type {[number, string][]} */
  const marks = times.flatMap((text, index) => (text === times[index - 1] ? [] : [[index, text]]));
  return new LineChart({ label: `${ratingLabel(arena)} over time`, lines: [{ kind: "party", points }], marks, downward: arena.rating.system === "ladder" }).element;
}

/** @param {Visit} visit */
export async function playerPage({ params: [name, id], signal }) {
  const route = path`v1/arenas/${name}/players/${id}`;
  /** @type {(cursor: string, limit?: number) => Promise<Page<Entry>>} */
  const pageAt = (cursor, limit = 25) => api.get(`${route}/history`, { query: { cursor, limit }, signal });
  /** @type {[Arena, Player]} */
  const [arena, player] = await Promise.all([api.get(path`v1/arenas/${name}`, { signal }), api.get(route, { signal })]);
  const [first, charted] = await Promise.all([pageAt(""), pageAt("", CHARTED)]);
  const label = ratingLabel(arena);
  return [
    pageHead(id, {
      parent: [name, link(["arenas", name])],
      about: [
        player.bot && badge("Bot"),
        player.banned && badge("Banned", "bad"),
        player.defense_broken && badge("Broken defense", "warn"),
        player.group && h("a", { href: link(["arenas", name], { group: player.group }) }, `Group ${player.group}`),
        h("span", "", `Defends with ${[player.defense].flat().map(({ units }) => teamName(units.map(({ template }) => template ?? null))).join("; ")}`),
      ],
      actions: [
        h("a", { class: "button", href: link(["battles"], { participant: id, result: "lost", arena: name }) }, "Battles lost"),
        player.rank !== null && h("a", { class: "button", href: link(["arenas", name], { around: id }) }, "On the leaderboard"),
      ],
    }),
    card(null, figureRow([
      ["Rank", number(player.rank), `Season ${player.season}`],
      [label, h("span", "", ratingOf(player))],
      ["Won", number(player.wins)],
      ["Lost", number(player.losses), player.draws > 0 && `and ${count(player.draws, "draw")}`],
    ])),
    ...(first.items.length === 0 ? [card(null, empty("No history yet", "Attacks by and on this player show here once they are settled."))] : [
      card(`${label} over time`, ratingChart(arena, charted.items), h("p", "muted note", `One step for each of the ${charted.next ? "latest " : ""}${count(charted.items.length, "change")}.`)),
      card("History", pagedTable([
        ["What", ({ kind, opponent }) => [KINDS[kind], opponent && playerLink(name, opponent)]],
        ["Result", ({ result }) => result && badge(heading(result), RESULTS[result])],
        ["Change", ({ change }) => signed(change, 1), "number"],
        [label, ({ after }) => number(after, 0), "number"],
        ["When", ({ at }) => time(at)],
        ["", ({ battle }) => battle && h("a", { class: "button small", href: link(["battles", battle]) }, "Replay"), "number"],
      ], first, pageAt, "stacked dense")),
    ]),
  ];
}
