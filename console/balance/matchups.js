import { rangeOf } from "../lib/charts.js";
import { h } from "../lib/dom.js";
import { count, number, teamName } from "../lib/format.js";
import { loadInto } from "../lib/states.js";
import { card } from "../lib/widgets.js";
import { balanceHead, noBattles, statsForm, statsOf, truncation } from "./frame.js";
/** @import {Stats, StatsGroup, Visit} from "../lib/types.js" */

/** @typedef {{team: (string | null)[], against: (string | null)[]}} Pair */

const MOST_TEAMS = 12;
const MOST_PAIRS = 10_000;

/**
 * The teams that have fought most, at one end of the pairs.
 * @param {StatsGroup<Pair>[]} groups
 * @param {keyof Pair} end
 */
function busiest(groups, end) {
  /** @type {Map<string, number>} */
  const battles = new Map();
  for (const group of groups) {
    const team = JSON.stringify(group.key[end]);
    battles.set(team, (battles.get(team) ?? 0) + group.battles);
  }
  return [...battles].sort((a, b) => b[1] - a[1] || a[0].localeCompare(b[0])).map(([team]) => team);
}

/** @param {StatsGroup<Pair> | undefined} group */
function cell(group) {
  if (!group) return h("td", { class: "none", title: "They have not met" }, "·");
  const { key, win_rate: rate, battles } = group;
  if (rate.value === null) return h("td", "none", h("small", "", "mirror"));
  const sign = rate.low > 0.5 ? "▲ " : rate.high < 0.5 ? "▼ " : "";
  return h("td", {
    class: rate.value >= 0.5 ? "party" : "enemy",
    "--heat": Math.abs(rate.value - 0.5) * 2,
    title: `${teamName(key.team)} against ${teamName(key.against)}: ${rangeOf(rate)}, from ${count(battles, "battle")}`,
  }, h("b", "", sign, number(rate.value * 100, 0), "%"), h("small", "", `of ${number(battles)}`));
}

/** @param {Stats<Pair>} stats */
function heatMap({ items }) {
  const [teams, foes] = [busiest(items, "team"), busiest(items, "against")];
  const [rows, columns] = [teams.slice(0, MOST_TEAMS), foes.slice(0, MOST_TEAMS)];
  const groups = new Map(items.map((group) => [JSON.stringify(group.key.team) + JSON.stringify(group.key.against), group]));
  /** @type {(team: string, scope: string) => HTMLElement} */
  const head = (team, scope) => h("th", { scope, title: teamName(JSON.parse(team)) }, h("span", "", teamName(JSON.parse(team))));
  return card("How often the row's team beats the column's",
    h("div", "scroll", h("table", "heat",
      h("thead", "", h("tr", "", h("td"), columns.map((team) => head(team, "col")))),
      h("tbody", "", rows.map((team) => h("tr", "", head(team, "row"), columns.map((foe) => cell(groups.get(team + foe)))))))),
    h("p", "muted note", "▲ and ▼ mark a rate whose 95% interval is wholly above or below half.",
      Math.max(teams.length, foes.length) > MOST_TEAMS && ` These are the ${MOST_TEAMS} teams with the most battles; filter by template to see others.`));
}

/** @param {Visit} visit */
export async function matchupsPage(visit) {
  return [
    ...balanceHead(1, visit.query),
    statsForm(["balance", "matchups"], visit.query),
    loadInto(h("div", "stack"), async () => {
      const stats = await statsOf(visit, "matchup", MOST_PAIRS);
      return stats.battles === 0 ? noBattles() : [truncation(stats), heatMap(stats)];
    }, "Counting…"),
  ];
}
