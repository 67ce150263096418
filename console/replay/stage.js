import { SIDES } from "../battles/matchup.js";
import { fill, h } from "../lib/dom.js";
import { count, heading, shortId } from "../lib/format.js";
import { sideMark } from "../lib/widgets.js";
import { GridView } from "./grid.js";
import { sentence } from "./sentences.js";
import { hasPhases, unitOf } from "./state.js";
import { GaugeBar, UnitCard } from "./unit_card.js";
/** @import {Side} from "../lib/types.js" */
/** @import {State, Unit} from "./state.js" */
/** @import {Timeline} from "./timeline.js" */

const LONGEST_TURN = 60;
const LONGEST_ORDER = 24;

/** Both teams, the turn order and the grid, as they stand after one event. */
export class Stage {
  /** @type {Map<string, UnitCard>} */
  cards = new Map();
  #order = h("ol", { class: "order", "aria-label": "Turn order" });
  #nextOrder = h("ol", { class: "order next", "aria-label": "The next round's order" });
  #seq = 0;
  #caption = h("button", { class: "caption clip", title: "Explain (W)", onclick: () => this.onPick(this.#seq) });
  #stocks = { party: h("div", "gauges shared"), enemy: h("div", "gauges shared") };
  /** @type {Map<string, GaugeBar>} */
  #stockBars = new Map();
  #teams = { party: h("div", "units"), enemy: h("div", "units") };

  /**
   * @param {Timeline} timeline
   * @param {(seq: number) => void} onPick
   */
  constructor(timeline, onPick) {
    this.timeline = timeline;
    this.onPick = onPick;
    const rows = timeline.scene.encounter?.grid;
    this.grid = rows ? new GridView(rows, timeline, onPick, (id) => this.#showCard(id)) : null;
    /** @param {Side} side */
    const team = (side) =>
      h("div", `team ${side}`, h("h3", "name", sideMark(side), heading(side), h("span", "muted clip", timeline.scene[side].id)), this.#stocks[side], this.#teams[side]);
    this.element = h("section", { class: "card stage", "aria-label": "The battle" },
      this.#order, this.#nextOrder, this.#caption, h("div", this.grid ? "sides with-grid" : "sides", this.grid?.element, SIDES.map(team)));
  }

  /** @param {number} seq */
  show(seq) {
    const { events } = this.timeline;
    const [actor, state] = [this.timeline.actorAt(seq), this.timeline.stateAt(seq)];
    this.#seq = seq;
    const recent = events.slice(Math.max(seq - LONGEST_TURN, state.since), seq + 1);

    for (const [id, card] of this.cards) card.element.hidden = !state.units.has(id);
    for (const unit of state.units.values()) {
      const card = this.cards.get(unit.id) ?? new UnitCard(unit, this.timeline, this.onPick);
      if (!this.cards.has(unit.id)) this.#teams[unit.side].append(card.element);
      this.cards.set(unit.id, card);
      // Spent summons and beaten waves would crowd out those who still fight.
      card.element.hidden = unit.place === "gone" && !recent.some(({ source }) => source === unit.id);
      card.show(unit, actor === unit.id);
      card.piles.show(state.cards.piles.get(unit.id));
      card.float(recent.filter(({ target }) => target === unit.id));
    }
    if (this.timeline.scene.ruleset.battle?.lines) this.#lineUp(state);
    for (const side of SIDES) this.#showStocks(state, side);
    this.grid?.show(state, recent, actor);
    this.#showOrder(state, events[seq].round, actor);
    fill(this.#caption, sentence(this.timeline, events[seq]));
  }

  /** @param {string} id */
  #showCard(id) {
    const card = this.cards.get(id)?.element;
    card?.scrollIntoView({ block: "nearest" });
    card?.focus({ preventScroll: true });
  }

  /**
   * Shows the cards by row and slot, with the fallen and the absent last.
   * @param {State} state
   */
  #lineUp(state) {
    /** @param {Unit} unit */
    const isOut = (unit) => Number(unit.dead || Boolean(unit.place));
    const units = [...state.units.values()].sort((a, b) => isOut(a) - isOut(b) || (a.row ?? 1) - (b.row ?? 1) || (a.slot ?? 0) - (b.slot ?? 0));
    for (const [place, { id }] of units.entries()) this.cards.get(id)?.element.style.setProperty("order", `${place}`);
  }

  /**
   * The resources that a side shares.
   * @param {State} state
   * @param {Side} side
   */
  #showStocks(state, side) {
    const member = [...state.units.values()].find((unit) => unit.side === side);
    for (const [name, gauge] of member?.resources ?? []) {
      if (!this.timeline.isShared(name)) continue;
      const key = `${side} ${name}`;
      const bar = this.#stockBars.get(key) ?? new GaugeBar(this.timeline.nameOf("resources", name), "resource", this.onPick);
      if (!this.#stockBars.has(key)) this.#stocks[side].append(bar.element);
      this.#stockBars.set(key, bar);
      bar.show(gauge);
    }
  }

  /**
   * @param {State} state
   * @param {number} round
   * @param {string | null} actor
   */
  #showOrder(state, round, actor) {
    /** @type {(id: string, kind: string) => HTMLElement} */
    const item = (id, kind) =>
      h("li", { class: `${kind} ${unitOf(state, id).side}`, "aria-current": kind === "now" && "step" }, sideMark(unitOf(state, id).side), h("span", { class: "clip", title: id }, shortId(id)));
    /** @param {string[]} ids */
    const upcoming = (ids) => {
      const due = ids.filter((id) => !unitOf(state, id).dead && !unitOf(state, id).place);
      return [...due.slice(0, LONGEST_ORDER).map((id) => item(id, "due")), due.length > LONGEST_ORDER && h("li", "", count(due.length - LONGEST_ORDER, "more turn"))];
    };
    const phase = hasPhases(this.timeline.scene.ruleset) && state.open[0] && unitOf(state, state.open[0].unit).side;
    fill(this.#order,
      h("li", "round", round > 0 ? `Round ${round}` : "Start", state.wave > 1 && ` · wave ${state.wave}`, phase && ` · ${phase} phase`),
      !phase && [...state.acted, ...(state.turn && state.turn.unit !== actor ? [state.turn.unit] : [])].slice(-1).map((id) => item(id, "done")),
      phase ? state.open.slice(0, LONGEST_ORDER).map((turn) => item(turn.unit, turn.unit === actor ? "now" : "open")) : actor && item(actor, "now"),
      upcoming(state.due));
    this.#nextOrder.hidden = state.nextOrder.length === 0;
    fill(this.#nextOrder, h("li", "round", "Next round"), upcoming(state.nextOrder));
  }
}
