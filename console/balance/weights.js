import { pointsOf, rangeOf, rateChange, rateCurve, reachOf } from "../lib/charts.js";
import { h } from "../lib/dom.js";
import { number, percent, signed } from "../lib/format.js";
import { badge, card, field, figureRow, table } from "../lib/widgets.js";
/** @import {Interval} from "../lib/types.js" */

/** @typedef {{id: string, weight: Interval, step: number, cliff: {from: number, to: number, change: Interval} | null, curve: {bonus: number, win_rate: Interval}[]}} Weight */

function form() {
  const [units, attributes] = ["The whole party", "All"].map((placeholder) => h("input", { placeholder, autocapitalize: "off" }));
  /** @param {HTMLInputElement} input */
  const namesIn = ({ value }) => (value.trim() ? value.split(",").map((name) => name.trim()) : undefined);
  return {
    element: h("div", "fields", field("Units, between commas", units), field("Attributes, between commas", attributes)),
    options: () => ({ units: namesIn(units), attributes: namesIn(attributes) }),
  };
}

/** @param {Weight} attribute */
const perStep = ({ weight: { value, low, high }, step }) => ({ value: (value ?? 0) * step, low: low * step, high: high * step });

/** @param {Weight} attribute */
const cliffOf = ({ cliff }) => cliff && badge(`Cliff: ${pointsOf(cliff.change)} from ${signed(cliff.from)} to ${signed(cliff.to)}`, "warn");

/** @param {{units: string[], win_rate: Interval, attributes: Weight[]}} result */
function report({ units, win_rate: rate, attributes }) {
  const reach = reachOf(attributes.map(perStep));
  const curves = attributes.filter(({ curve }) => curve.length > 2).map(({ id, curve, cliff }) =>
    card(`Win rate, in %, by the bonus to ${id}`,
      rateCurve(`Win rate by ${id}`, curve.map(({ bonus, win_rate }) => [bonus, win_rate]), { spell: signed, at: cliff?.to })));
  return [
    card(null,
      figureRow([["Party wins, with no bonus", percent(rate.value), rangeOf(rate)]]),
      table([
        ["Attribute", ({ id }) => id],
        ["What a step is worth, with its 95% interval", (attribute) => rateChange(perStep(attribute), reach), "wide"],
        ["", cliffOf],
        ["Step", ({ step }) => number(step), "number"],
        ["One point", ({ weight }) => `${signed(Number(((weight.value ?? 0) * 100).toPrecision(3)))} pts`, "number"],
      ], attributes, "stacked dense"),
      h("p", "muted note", `Each of ${units.join(", ")} gets the bonus. A step is about a tenth of what they have.`)),
    h("div", "halves", curves),
  ];
}

/** @type {import("./studies.js").Tool} */
export const weights = { about: "Finds what a point of each attribute is worth in win rate.", start: "Weigh", runs: 4000, form, report };
