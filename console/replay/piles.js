import { fill, h } from "../lib/dom.js";
import { number } from "../lib/format.js";
import { valueAt } from "../lib/json.js";
/** @import {Card} from "./cards.js" */
/** @import {Timeline} from "./timeline.js" */

const MOST_CARDS_SHOWN = 100;

/** A unit's piles. Those that it plays from lie open, and the others open with a click. */
export class PilesView {
  element = h("div", "piles");
  #drawn = "";
  /** @type {Set<string>} */
  #toggled = new Set();

  /**
   * @param {string} holder
   * @param {Timeline} timeline
   * @param {(seq: number) => void} onPick
   */
  constructor(holder, timeline, onPick) {
    this.holder = holder;
    this.timeline = timeline;
    this.onPick = onPick;
  }

  /** @param {Map<string, Card[]>} [piles] */
  show(piles = new Map()) {
    const drawn = JSON.stringify([...piles]);
    if (drawn === this.#drawn) return;
    this.#drawn = drawn;
    this.element.hidden = piles.size === 0;
    const inOrder = [...piles].sort(([one], [other]) => Number(this.#isPlayable(other)) - Number(this.#isPlayable(one)) || one.localeCompare(other));
    fill(this.element, inOrder.map(([name, cards]) => this.#pile(name, cards)));
  }

  /** @param {string} name */
  #isPlayable(name) {
    return valueAt(this.timeline.scene.ruleset, ["piles", name, "playable"]) === true;
  }

  /**
   * @param {string} name
   * @param {Card[]} cards
   */
  #pile(name, cards) {
    const label = [this.timeline.nameOf("piles", name), " ", h("b", "", cards.length)];
    if (!this.timeline.shows(this.holder, name)) return h("span", { class: "pile muted", "data-pile": name, title: "Hidden from you" }, label);
    const toggle = () => this.#toggled.delete(name) || this.#toggled.add(name);
    return h("details", { class: "pile", "data-pile": name, open: this.#isPlayable(name) !== this.#toggled.has(name) },
      h("summary", { onclick: toggle }, label),
      h("div", "chips", cards.slice(0, MOST_CARDS_SHOWN).map((card) => this.#card(card)), cards.length > MOST_CARDS_SHOWN && "…"));
  }

  /** @param {Card} card */
  #card({ card, skill, rank, fields, seq }) {
    const own = [rank > 1 && `rank ${rank}`, ...Object.entries(fields).map(([field, value]) => `${field} ${number(value)}`)].filter(Boolean).join(", ");
    return h("button", { class: "chip playing-card", "data-card": card, title: this.timeline.descriptionOf("skills", skill), onclick: () => this.onPick(seq) },
      h("span", "clip", this.timeline.nameOf("skills", skill)), own && h("small", "", own));
  }
}
