import { fill, h } from "../lib/dom.js";
import { count, number, shortId, signed } from "../lib/format.js";
import { badge } from "../lib/widgets.js";
import { PilesView } from "./piles.js";
import { durationText } from "./sentences.js";
import { shieldOf } from "./state.js";
/** @import {BattleEvent} from "../lib/events.js" */
/** @import {Buff, Gauge, Unit} from "./state.js" */
/** @import {Timeline} from "./timeline.js" */

/** @param {string} id What stands for a unit on the grid. */
export function initials(id) {
  const parts = id.split(/[^\p{L}\p{N}]+/u).filter(Boolean).map((part) => [...part]);
  const [first = "?", second = ""] = parts.length > 1 ? [parts[0][0], parts[parts.length - 1][0]] : (parts[0] ?? []);
  return first.toUpperCase() + second;
}

/** A bar that lasts from event to event, so that it slides. A click explains its last change. */
export class GaugeBar {
  #seq = 0;
  #figure = h("span", "gauge-figure");

  /**
   * @param {string} label
   * @param {string} kind
   * @param {(seq: number) => void} onPick
   */
  constructor(label, kind, onPick) {
    this.element = h("button", { class: `gauge ${kind}`, onclick: () => onPick(this.#seq) }, h("span", { class: "clip", title: label }, label), h("span", "bar"), this.#figure);
  }

  /**
   * @param {Gauge} gauge
   * @param {string} [text]
   */
  show({ value, max, seq }, text = `${number(value)} / ${number(max)}`) {
    this.#seq = seq;
    this.#figure.textContent = text;
    this.element.style.setProperty("--share", `${max > 0 ? Math.min(value / max, 1) : 0}`);
  }
}

/**
 * @param {BattleEvent} event
 * @returns {[string, string] | null} Its text and its kind.
 */
export function floatOf({ type, amount, absorbed }) {
  if (type === "damage") return amount === 0 && absorbed > 0 ? [`${number(absorbed)} absorbed`, "plain"] : [signed(-amount), "harm"];
  if (type === "hp_paid") return [signed(-amount), "harm"];
  if (type === "heal" || type === "revive") return [signed(amount), "help"];
  return type === "miss" ? ["Miss", "plain"] : null;
}

export class UnitCard {
  /** @type {Map<string, GaugeBar>} */
  #bars = new Map();
  #drawn = "";
  #head = h("header");
  #gauges = h("div", "gauges");
  #buffs = h("div", "chips");
  #intent = h("button", "intent");
  #floats = h("div", "floats");

  /**
   * @param {Unit} unit
   * @param {Timeline} timeline
   * @param {(seq: number) => void} onPick
   */
  constructor(unit, timeline, onPick) {
    this.timeline = timeline;
    this.onPick = onPick;
    this.piles = new PilesView(unit.id, timeline, onPick);
    this.element = h("article", { class: `unit ${unit.side}`, "data-unit": unit.id, "aria-label": unit.id, tabindex: -1 }, this.#head, this.#gauges, this.#buffs, this.#intent, this.piles.element, this.#floats);
  }

  /**
   * @param {Unit} unit
   * @param {boolean} isActing
   */
  show(unit, isActing) {
    const drawn = JSON.stringify([unit, [...unit.resources], [...unit.buffs], isActing]);
    if (drawn === this.#drawn) return;
    this.#drawn = drawn;
    const standing = unit.dead ? "Fallen" : unit.place && { bench: "Bench", gone: "Gone" }[unit.place];
    this.element.classList.toggle("out", Boolean(standing));
    this.element.classList.toggle("acting", isActing);
    const kind = this.timeline.nameOf("templates", unit.template ?? "");
    const about = [`Lv ${unit.level}`, (unit.row ?? 1) > 1 && `row ${unit.row}`, kind.toLowerCase() !== unit.id.toLowerCase() && kind].filter(Boolean).join(" · ");
    fill(this.#head,
      h("span", { class: "avatar", "aria-hidden": "true" }, h("span", "", initials(unit.id))),
      h("span", "grow", h("b", { class: "clip", title: unit.id }, shortId(unit.id)), h("small", { class: "clip", title: about }, about)),
      standing ? badge(standing) : isActing && badge("Acting", unit.side));

    const buffs = [...unit.buffs.values()];
    const shield = { value: shieldOf(unit), max: unit.hp.max, seq: Math.max(0, ...buffs.map((buff) => (buff.shield ? buff.seq : 0))) };
    this.#bar("hp", "HP").show(unit.hp);
    for (const [name, gauge] of unit.resources) {
      if (this.timeline.isShared(name)) continue;
      const bar = this.#bar(`resource ${name}`, this.timeline.nameOf("resources", name), "resource");
      bar.show(gauge);
      bar.element.hidden = gauge.max === 0;
    }
    const shieldBar = this.#bar("shield", "Shield");
    shieldBar.show(shield, number(shield.value));
    shieldBar.element.hidden = shield.value === 0;
    fill(this.#buffs, buffs.map((buff) => this.#chip(buff)));
    this.#showIntent(unit.casting ?? unit.intent);
  }

  /** @param {BattleEvent} [intent] */
  #showIntent(intent) {
    const { type = "", skill, node, targets = [], turns, seq = 0 } = intent ?? {};
    const what = skill ? this.timeline.nameOf("skills", skill) : node;
    Object.assign(this.#intent, { hidden: !what, title: skill ? this.timeline.descriptionOf("skills", skill) : "", onclick: () => this.onPick(seq) });
    fill(this.#intent, h("small", "", { windup: "Winds up ", channel: "Channels " }[type] ?? "Intends "), h("b", "clip", what),
      targets.length > 0 && h("small", "clip", ` on ${targets.map(shortId).join(", ")}`), turns && h("small", "", ` · ${count(turns, "turn")}`));
  }

  /**
   * @param {number | undefined} share Of a turn, in the unit's action gauge; nothing while that is not known.
   * @param {number} seq
   */
  showTurnGauge(share, seq) {
    this.#bar("turn", "Turn").show({ value: Math.max(share ?? 0, 0), max: 1, seq }, share === undefined ? "…" : `${number(share * 100, 0)}%`);
  }

  /**
   * @param {string} key
   * @param {string} label
   */
  #bar(key, label, kind = key) {
    const bar = this.#bars.get(key) ?? new GaugeBar(label, kind, this.onPick);
    if (!this.#bars.has(key)) this.#gauges.append(bar.element);
    this.#bars.set(key, bar);
    return bar;
  }

  /** @param {Buff} buff */
  #chip({ buff, stacks, left, passive, seq }) {
    const title = [passive && "Passive.", this.timeline.descriptionOf("buffs", buff)].filter(Boolean).join(" ");
    return h("button", { class: passive ? "chip passive" : "chip", title, onclick: () => this.onPick(seq) },
      h("span", "clip", this.timeline.nameOf("buffs", buff)),
      stacks > 1 && h("b", "", `×${stacks}`),
      durationText(left) && h("small", "", durationText(left)));
  }

  /** @param {BattleEvent[]} events Those that have just befallen it. Their numbers float over it. */
  float(events) {
    const shown = events.filter(floatOf).slice(-3);
    const kept = [...this.#floats.querySelectorAll("button")];
    for (const old of kept) if (!shown.some(({ seq }) => `${seq}` === old.value)) old.remove();
    for (const event of shown) {
      const [text, kind] = floatOf(event) ?? [];
      if (kept.some((old) => old.value === `${event.seq}`)) continue;
      this.#floats.append(h("button", { class: `float ${kind}`, value: event.seq, onclick: () => this.onPick(event.seq) }, text));
    }
  }
}
