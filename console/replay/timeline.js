import { valueAt } from "../lib/json.js";
import { apply, initialState } from "./state.js";
/** @import {BattleEvent} from "../lib/events.js" */
/** @import {Scene, Side} from "../lib/types.js" */
/** @import {State} from "./state.js" */

const CHECKPOINT_EVERY = 2000;
const IN_FLIGHT = new Set(["projectile_moved", "impact", "projectile_ended"]);

/** A battle's log, and its state after any event. It grows while the battle is played. */
export class Timeline {
  /** @type {BattleEvent[]} */
  events = [];
  /** @type {Map<string, Side>} Of every unit that ever joins. */
  sides = new Map();
  /** @type {Side | null} The side that is being played, from which hidden piles are kept. */
  viewer = null;
  /** @type {State[]} The state before every so many events, so that a seek never follows the whole log. */
  #checkpoints = [initialState()];
  #state = initialState();
  #applied = 0;

  /**
   * @param {Scene} scene
   * @param {string} [id] The battle's.
   */
  constructor(scene, id = "") {
    this.id = id;
    this.scene = scene;
  }

  get last() {
    return this.events.length - 1;
  }

  /** @param {BattleEvent[]} events Those that it has already are passed over. */
  append(events) {
    for (const event of events) {
      if (event.seq !== this.events.length) continue;
      this.events.push(event);
      for (const unit of event.units ?? []) this.sides.set(unit.id, unit.side);
    }
  }

  /**
   * It is good until the next call.
   * @param {number} seq
   */
  stateAt(seq) {
    const checkpoint = Math.min(Math.floor(seq / CHECKPOINT_EVERY), this.#checkpoints.length - 1);
    if (this.#applied > seq + 1 || this.#applied < checkpoint * CHECKPOINT_EVERY) {
      this.#state = structuredClone(this.#checkpoints[checkpoint]);
      this.#applied = checkpoint * CHECKPOINT_EVERY;
    }
    while (this.#applied <= seq) {
      apply(this.#state, this.events[this.#applied++], this.scene.ruleset);
      if (this.#applied === this.#checkpoints.length * CHECKPOINT_EVERY) this.#checkpoints.push(structuredClone(this.#state));
    }
    return this.#state;
  }

  /**
   * The end of a turn or round is worth a line only when something follows from it.
   * @param {number} seq
   */
  isTold(seq) {
    return !["turn_end", "round_end"].includes(this.events[seq].type) || this.events[seq + 1]?.cause === seq;
  }

  /**
   * Who is acting at an event. A unit that cuts in does so out of turn, and a projectile flies on after its turn is over.
   * @param {number} seq
   */
  actorAt(seq) {
    const { turn } = this.stateAt(seq);
    for (const { type, source, cause = 0 } of this.causesOf(seq).reverse()) {
      if (type === "cut_in") return source;
      if (type === "turn_start") break;
      if (IN_FLIGHT.has(type) && this.events.slice(cause, seq).some((event) => event.type === "turn_end")) return null;
    }
    return turn?.unit ?? null;
  }

  /** @param {number} seq From the battle's start to this event. */
  causesOf(seq) {
    const chain = [];
    for (let at = /** @type {number | undefined} */ (seq); at !== undefined; at = this.events[at].cause) chain.push(this.events[at]);
    return chain.reverse();
  }

  /**
   * Whether the viewer may see the cards in a unit's pile.
   * @param {string} holder
   * @param {string} pile
   */
  shows(holder, pile) {
    const visibleTo = valueAt(this.scene.ruleset, ["piles", pile, "visible_to"]);
    return this.viewer === null || visibleTo === "all" || (visibleTo === "side" && this.sides.get(holder) === this.viewer);
  }

  /**
   * Whether the viewer may know which card an event is about.
   * @param {BattleEvent} event
   */
  showsCardOf({ type, card, target, from, into, cause }) {
    if (this.viewer === null || !type.startsWith("card_")) return true;
    if (type === "card_changed") return this.sides.get(target) === this.viewer;
    const isPlayed = this.events[cause ?? 0].card === card;
    return isPlayed || [from, into].some((pile) => pile !== undefined && this.shows(target, pile));
  }

  /** @param {string} resource Whether a side has one stock of it. */
  isShared(resource) {
    return valueAt(this.scene.ruleset, ["resources", resource, "shared"]) === true;
  }

  /**
   * What the rules call a skill, buff, resource or template.
   * @param {string} section
   * @param {string} id
   * @returns {string}
   */
  nameOf(section, id) {
    return valueAt(this.scene.ruleset, [section, id, "name"]) || id;
  }

  /**
   * @param {string} section
   * @param {string} id
   * @returns {string}
   */
  descriptionOf(section, id) {
    return valueAt(this.scene.ruleset, [section, id, "description"]) ?? "";
  }
}
