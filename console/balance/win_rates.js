import { filtersIn } from "../battles/filters.js";
import { rangeOf, winRate } from "../lib/charts.js";
import { h } from "../lib/dom.js";
import { heading, number, percent, teamName } from "../lib/format.js";
import { link } from "../lib/links.js";
import { loadInto } from "../lib/states.js";
import { badge, card, field, figureRow, select, table } from "../lib/widgets.js";
import { balanceHead, inOneRuleset, noBattles, statsForm, statsOf, truncation } from "./frame.js";
/** @import {Interval, Stats, Visit} from "../lib/types.js" */

const GROUPS = ["template", "skill", "team", "ruleset", "day", "tag"];
const MOST_GROUPS = 500;

/** @param {Interval} rate */
function lean({ value, low, high }) {
  if (value === null) return h("span", "muted", "Only mirrors");
  return low > 0.5 ? badge("▲ Above half", "party") : high < 0.5 && badge("▼ Below half", "enemy");
}

/**
 * @param {Stats<string | (string | null)[]>} stats
 * @param {string} group
 * @param {URLSearchParams} query
 */
function report(stats, group, query) {
  /** @param {string | (string | null)[]} key */
  function named(key) {
    if (typeof key !== "string") return teamName(key);
    if (group === "day") return key;
    const filters = filtersIn(query);
    filters[group === "ruleset" ? "set" : "append"](group, key);
    return h("a", { href: link(["battles"], filters) }, key);
  }
  const groups = group === "day" ? stats.items : stats.items.toSorted((a, b) => b.win_rate.low - a.win_rate.low || b.battles - a.battles);
  return [
    truncation(stats),
    card(null, figureRow([
      ["Battles", number(stats.battles)],
      [`${heading(query.get("side") ?? "party")} wins`, percent(stats.win_rate.value), rangeOf(stats.win_rate)],
      ["Draws", number(stats.draws)],
      ["Mean rounds", number(stats.rounds.mean, 1)],
    ])),
    card(null,
      table([
        [heading(group), ({ key }) => named(key)],
        ["Win rate, with its 95% interval", ({ win_rate }) => winRate(win_rate), "wide"],
        ["", ({ win_rate }) => lean(win_rate)],
        ["Battles", ({ battles }) => number(battles), "number"],
        ["Picked", ({ pick_rate }) => percent(pick_rate), "number"],
        ["Mean damage", ({ damage }) => number(damage.mean, 0), "number"],
      ], groups, "stacked dense"),
      h("p", "muted note", group !== "day" && "The order is by the low end of the interval, so that a lucky battle or two does not lead. ", "The middle line is 50%. A draw is not a win, and a battle with the same pick on both sides is left out of its rate.",
        stats.groups > groups.length && ` These are ${number(groups.length)} of ${number(stats.groups)} groups.`)),
  ];
}

/** @param {Visit} visit */
export async function winRatesPage(visit) {
  const { query } = visit;
  const group = GROUPS.find((each) => each === query.get("group_by")) ?? GROUPS[0];
  return [
    ...balanceHead(0, query),
    statsForm(["balance"], query, field("Group by", select(GROUPS.map((each) => [each, heading(each)]), group, { name: "group_by" }))),
    loadInto(h("div", "stack"), async () => {
      const [narrowed, note] = ["template", "skill", "team"].includes(group) ? await inOneRuleset(visit, ["balance"]) : [visit, null];
      const stats = await statsOf(narrowed, group, MOST_GROUPS);
      return stats.battles === 0 ? noBattles() : [h("div", "", note), ...report(stats, group, narrowed.query)];
    }, "Counting…"),
  ];
}
