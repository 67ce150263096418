import { h } from "../lib/dom.js";
import { words } from "../lib/format.js";
/** @import {Offer} from "../lib/types.js" */
/** @import {Timeline} from "../replay/timeline.js" */

const MOST_BUTTONS = 12;

/** What a player gives for an option's inputs. Those that they leave alone are auto-play's to choose. */
export class InputForm {
  /** @type {Map<string, any>} */
  #given = new Map();

  /**
   * @param {Offer[]} offers
   * @param {Timeline} timeline
   */
  constructor(offers, timeline) {
    this.offers = offers;
    this.timeline = timeline;
    this.element = h("div", "stack", offers.map((offer) => this.#row(offer)));
  }

  /** As a command has them. */
  get inputs() {
    return this.#given.size > 0 ? Object.fromEntries(this.#given) : undefined;
  }

  /** @param {Offer} offer */
  #row(offer) {
    const { name, kind, min = 1, max = 1 } = offer;
    const howMany = kind === "units" || kind === "cards" ? ` (pick ${min === max ? min : `${min} to ${max}`})` : "";
    return h("div", { class: "row tight", role: "group", "aria-label": words(name) }, h("span", "muted", `${words(name)}${howMany}:`), this.#controls(offer));
  }

  /** @param {Offer} offer */
  #controls(offer) {
    const { kind, min = 0, max = 0, units = [], cards = [], cells = [], modes = [] } = offer;
    if (kind === "mode") return this.#oneOf(offer, modes.map((mode) => [mode, words(mode)]));
    if (kind === "cell") return this.#oneOf(offer, cells.map((cell) => [cell, cell.join(", ")]));
    if (kind === "units") return this.#someOf(offer, units.map((id) => [id, id]));
    if (kind === "cards") return this.#someOf(offer, cards.map(({ card, skill, rank }) => [card, `${this.timeline.nameOf("skills", skill)}${rank ? `, rank ${rank}` : ""}`]));
    if (max - min < MOST_BUTTONS) return this.#oneOf(offer, Array.from({ length: max - min + 1 }, (_, step) => [min + step, `${min + step}`]));
    const field = h("input", { type: "number", min, max, placeholder: `${min} to ${max}`, "aria-label": words(offer.name) });
    field.addEventListener("input", () => this.#give(offer, field.value === "" ? undefined : field.valueAsNumber));
    return [field];
  }

  /**
   * @param {Offer} offer
   * @param {unknown} value
   */
  #give({ name }, value) {
    if (value === undefined) this.#given.delete(name);
    else this.#given.set(name, value);
  }

  /**
   * @param {Offer} offer
   * @param {[unknown, string][]} choices Each with its label.
   */
  #oneOf(offer, choices) {
    if (choices.length <= MOST_BUTTONS) return this.#toggles(choices, 1, ([value]) => this.#give(offer, value));
    const list = h("select", { "aria-label": words(offer.name) }, h("option", "", "Let it choose"), choices.map(([, label]) => h("option", "", label)));
    list.addEventListener("change", () => this.#give(offer, choices[list.selectedIndex - 1]?.[0]));
    return [list];
  }

  /**
   * @param {Offer} offer
   * @param {[unknown, string][]} choices
   */
  #someOf(offer, choices) {
    // Where none may be picked, picking none is the player's own choice.
    const none = offer.min === 0 ? [] : undefined;
    this.#give(offer, none);
    return this.#toggles(choices, offer.max ?? 1, (values) => this.#give(offer, values.length > 0 ? values : none));
  }

  /**
   * Buttons of which the last so many that were pressed stay down.
   * @param {[unknown, string][]} choices
   * @param {number} most
   * @param {(values: unknown[]) => void} onChange
   */
  #toggles(choices, most, onChange) {
    /** @type {number[]} */
    let pressed = [];
    /** @param {number} index */
    const press = (index) => {
      pressed = pressed.includes(index) ? pressed.filter((other) => other !== index) : [...pressed, index].slice(Math.max(pressed.length + 1 - most, 0));
      for (const [place, button] of buttons.entries()) button.setAttribute("aria-pressed", `${pressed.includes(place)}`);
      onChange(pressed.map((place) => choices[place][0]));
    };
    const buttons = choices.map(([, label], index) => h("button", { class: "small", "aria-pressed": "false", onclick: () => press(index) }, label));
    return buttons;
  }
}
