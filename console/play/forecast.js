import { api, path } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { count, number, signed } from "../lib/format.js";

/** @typedef {{id: string, hit: number, dies: number, hp_change: {min: number, mean: number, max: number}}} UnitForecast */
/** @typedef {{exact: boolean, samples?: number, units: UnitForecast[]}} Forecast */

/**
 * What is not certain never rounds to 0% or 100%.
 * @param {number} share
 */
const chance = (share) => `${number(share === 0 || share === 1 ? share * 100 : Math.min(Math.max(share * 100, 0.1), 99.9), 1)}%`;

/** @param {UnitForecast} unit */
function oddsOf({ id, hit, dies, hp_change: { min, mean, max } }) {
  const change = min === max ? min !== 0 && `${signed(min)} HP` : `${signed(min)} to ${signed(max)} HP, ${signed(mean, 1)} on average`;
  const parts = [hit > 0 && `${chance(hit)} to hit`, change, dies > 0 && `${chance(dies)} to fall`].filter(Boolean);
  return h("li", "", h("b", "", id), " ", parts.join(" · ") || "keeps its HP");
}

/** The odds of whichever answer to one choice has the pointer or the focus. */
export class ForecastPanel {
  element = h("div", { class: "forecast", role: "status", "aria-label": "Forecast" }, h("p", "muted", "Point at a choice to see its odds."));
  /** @type {Map<string, Promise<Forecast>>} */
  #asked = new Map();
  #wanted = "";

  /**
   * @param {string} battle
   * @param {number} turn
   * @param {AbortSignal} signal
   */
  constructor(battle, turn, signal) {
    /** @param {object} answer */
    this.ask = (answer) => api.post(path`v1/battles/${battle}/preview`, { body: { turn, ...answer }, signal });
  }

  /**
   * @param {string} title
   * @param {object} answer A command, without its turn.
   */
  async show(title, answer) {
    const key = (this.#wanted = JSON.stringify(answer));
    const asked = this.#asked.get(key) ?? this.ask(answer);
    this.#asked.set(key, asked);
    let body;
    try {
      const { samples, units } = /** @type {Forecast} */ (await asked);
      body = [
        units.length > 0 ? h("ul", "", units.map(oddsOf)) : h("p", "muted", "It touches nobody at once."),
        samples !== undefined && h("p", "muted note", `Estimated from ${count(samples, "sample")}.`),
      ];
    } catch (error) {
      this.#asked.delete(key);
      body = h("p", "muted", `No forecast: ${/** @type {Error} */ (error).message}`);
    }
    if (this.#wanted === key) fill(this.element, h("p", "muted", title), body);
  }
}
