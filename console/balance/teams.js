import { rateChange, reachOf, winRate } from "../lib/charts.js";
import { h } from "../lib/dom.js";
import { verdictOf } from "../lib/format.js";
import { keysOf } from "../lib/json.js";
import { card, field, select, table } from "../lib/widgets.js";
/** @import {Interval, Rules} from "../lib/types.js" */

/**
 * @typedef {object} Ranking
 * @property {string} against
 * @property {boolean} sampled
 * @property {{units: string[], win_rate: Interval}[]} teams
 * @property {{id: string, lift: Interval}[]} units
 * @property {{units: string[], synergy: Interval}[]} pairs
 */

/** @param {Rules} rules */
function form(rules) {
  const size = h("input", { type: "number", min: 1, value: 3 });
  const against = select([["enemy", "The enemy"], ["teams", "Each other"]], "enemy");
  const [cards, pile] = ["Pick units", "Its only one"].map((placeholder) => h("input", { placeholder, autocapitalize: "off" }));
  const ofCards = keysOf(rules.piles).length > 0 && [field("Pick the cards of unit", cards), field("From its pile", pile)];
  return {
    element: h("div", "fields", field("How many to pick", size), field("Against", against), ofCards),
    options: () => ({ size: size.valueAsNumber, against: against.value, cards: cards.value || undefined, pile: pile.value || undefined }),
  };
}

/** @param {Ranking} ranking */
function report({ against, sampled, teams: best, units, pairs }) {
  const reach = reachOf([...units.map(({ lift }) => lift), ...pairs.map(({ synergy }) => synergy)]);
  return [
    card(`The best teams against ${against === "enemy" ? "the enemy" : "each other"}`,
      table([["Team", (team) => team.units.join(", ")], ["Win rate, with its 95% interval", ({ win_rate }) => winRate(win_rate), "wide"]], best, "stacked dense"),
      sampled && h("p", "muted note", "There are too many teams to try them all, so these are the best that were found.")),
    card("What each pick adds",
      table([
        ["Pick", ({ id }) => id],
        ["", ({ lift }) => h("span", "nowrap muted", verdictOf(lift))],
        ["Lift, with its 95% interval", ({ lift }) => rateChange(lift, reach), "wide"],
      ], units, "stacked dense"),
      h("p", "muted note", "Lift is the win rate of the teams that have it, less that of the rest.")),
    pairs.length > 0 && card("Worth more together",
      table([["Pair", (pair) => pair.units.join(" + ")], ["Beyond what each adds alone", ({ synergy }) => rateChange(synergy, reach), "wide"]], pairs, "stacked dense")),
  ];
}

/** @type {import("./studies.js").Tool} */
export const teams = { about: "Finds the best teams among the party's units, and what each unit adds.", start: "Find the best", runs: 4000, form, report };
