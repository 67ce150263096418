import { rangeOf } from "../lib/charts.js";
import { h } from "../lib/dom.js";
import { count, number, teamName } from "../lib/format.js";
import { loadInto } from "../lib/states.js";
import { card } from "../lib/widgets.js";
import { balanceHead, inOneRuleset, noBattles, statsForm, statsOf, truncation } from "./frame.js";
/** @import {Stats, StatsGroup, Visit} from "../lib/types.js" */

/** @typedef {{team: (string | null)[], against: (string | null)[]}} Pair */

const MOST_TEAMS = 12;
const MOST_PAIRS = 10_000;

/**
 * The teams that have fought most on one side, or on either.
 * @param {Visit} visit
 * @param {string} side
 * @returns {Promise<Stats<Pair["team"]>>}
 */
const busiest = (visit, side) => statsOf({ ...visit, query: new URLSearchParams([["side", side], ...visit.query]) }, "team", MOST_TEAMS);

/**
 * The pairs that these teams are in. Where there are too many pairs for one answer, it asks for each team's own.
 * @param {Visit} visit
 * @param {Pair["team"][]} teams
 */
async function pairsOf(visit, teams) {
  /** @type {(templates: Pair["team"]) => Promise<Stats<Pair>>} */
  const ask = (templates) => {
    const wanted = [...new Set([...visit.query.getAll("template"), ...templates])].filter((each) => each !== null).slice(0, 16);
    const others = [...visit.query].filter(([key]) => key !== "template");
    return statsOf({ ...visit, query: new URLSearchParams([...others, ...wanted.map((each) => ["template", each])]) }, "matchup", MOST_PAIRS);
  };
  const all = await ask([]);
  const answers = [];
  if (all.groups > all.items.length) for (const team of teams) answers.push(await ask(team));
  return { pairs: [all, ...answers].flatMap(({ items }) => items), isWhole: answers.every(({ groups, items }) => groups === items.length) };
}

/**
 * @param {StatsGroup<Pair> | undefined} group
 * @param {boolean} isWhole Whether every pair that has met is known.
 */
function cell(group, isWhole) {
  if (!group) return h("td", { class: "none", title: isWhole ? "They have not met" : "They have met seldom, or never" }, "·");
  const { key, win_rate: rate, battles } = group;
  if (rate.value === null) return h("td", "none", h("small", "", "mirror"));
  const sign = rate.low > 0.5 ? "▲ " : rate.high < 0.5 ? "▼ " : "";
  return h("td", {
    class: rate.value >= 0.5 ? "party" : "enemy",
    "--heat": Math.abs(rate.value - 0.5) * 2,
    title: `${teamName(key.team)} against ${teamName(key.against)}: ${rangeOf(rate)}, from ${count(battles, "battle")}`,
  }, h("b", "", sign, number(rate.value * 100, 0), "%"), h("small", "", `of ${number(battles)}`));
}

/**
 * @param {Visit} visit
 * @param {Stats<Pair["team"]>} teams
 */
async function heatMap(visit, teams) {
  const side = visit.query.get("side");
  const foes = side ? await busiest(visit, side === "party" ? "enemy" : "party") : teams;
  const [rows, columns] = [teams, foes].map(({ items }) => items.map(({ key }) => JSON.stringify(key)));
  const { pairs, isWhole } = await pairsOf(visit, teams.items.map(({ key }) => key));
  const groups = new Map(pairs.map((group) => [JSON.stringify(group.key.team) + JSON.stringify(group.key.against), group]));
  /** @type {(team: string, scope: string) => HTMLElement} */
  const head = (team, scope) => h("th", { scope, title: teamName(JSON.parse(team)) }, h("span", "", teamName(JSON.parse(team))));
  return card("How often the row's team beats the column's",
    h("div", "scroll", h("table", "heat",
      h("thead", "", h("tr", "", h("td"), columns.map((team) => head(team, "col")))),
      h("tbody", "", rows.map((team) => h("tr", "", head(team, "row"), columns.map((foe) => cell(groups.get(team + foe), isWhole))))))),
    h("p", "muted note", "▲ and ▼ mark a rate whose 95% interval is wholly above or below half.",
      Math.max(teams.groups, foes.groups) > MOST_TEAMS && ` These are the ${MOST_TEAMS} teams with the most battles; filter by template to see others.`));
}

/** @param {Visit} visit */
export async function matchupsPage(visit) {
  return [
    ...balanceHead(1, visit.query),
    statsForm(["balance", "matchups"], visit.query),
    loadInto(h("div", "stack"), async () => {
      const [narrowed, note] = await inOneRuleset(visit, ["balance", "matchups"]);
      const teams = await busiest(narrowed, visit.query.get("side") ?? "");
      return teams.battles === 0 ? noBattles() : [h("div", "", note), truncation(teams), await heatMap(narrowed, teams)];
    }, "Counting…"),
  ];
}
