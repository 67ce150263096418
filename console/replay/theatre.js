import { fill, h } from "../lib/dom.js";
import { inspector } from "./inspector.js";
import { LogView } from "./log.js";
import { Stage } from "./stage.js";
/** @import {Child} from "../lib/dom.js" */
/** @import {Timeline} from "./timeline.js" */

/** @type {Record<string, number>} How many milliseconds an event stays, at normal speed. */
const STAYS = { damage: 520, heal: 520, revive: 520, death: 520, miss: 420, cast: 420, move: 420, projectile: 360, projectile_moved: 360, turn_start: 260, round_start: 420 };
const USUAL_STAY = 150;

/** The stage, the log and the inspector, kept at one event. It fires `change` whenever any of that changes. */
export class Theatre extends EventTarget {
  seq = 0;
  speed = 1;
  /** @type {number | null} */
  inspected = null;
  /** @type {number | null} */
  #frame = null;
  #inspector = h("div", "inspector-place");
  /** @type {Element | null} Where the keyboard goes back to when the explanation closes. */
  #opener = null;

  /**
   * @param {Timeline} timeline
   * @param {AbortSignal} signal
   */
  constructor(timeline, signal) {
    super();
    this.timeline = timeline;
    this.stage = new Stage(timeline, (seq) => this.inspect(seq));
    this.log = new LogView(timeline, (seq) => this.visit(seq));
    this.log.refresh();
    signal.addEventListener("abort", () => cancelAnimationFrame(this.#frame ?? 0));
  }

  /** @param {Child} controls They go above the stage. */
  layout(controls) {
    return h("div", "theatre", h("div", "theatre-main", controls, this.stage.element), h("div", "theatre-side", this.log.element, this.#inspector));
  }

  get isPlaying() {
    return this.#frame !== null;
  }

  /** @param {number} seq */
  seek(seq) {
    this.seq = Math.max(0, Math.min(Math.round(seq) || 0, this.timeline.last));
    this.stage.show(this.seq);
    this.log.show(this.seq);
    this.dispatchEvent(new Event("change"));
  }

  /**
   * Stops at the next event in a direction that is told in the log or, with `type`, that is of that type.
   * @param {1 | -1} direction
   * @param {string} [type]
   */
  step(direction, type) {
    const { timeline } = this;
    let seq = this.seq + direction;
    while (seq > 0 && seq < timeline.last && !(type ? timeline.events[seq].type === type : timeline.isTold(seq))) seq += direction;
    this.pause(seq);
  }

  play() {
    if (this.isPlaying) return;
    let [then, saved] = [performance.now(), 0];
    /** @param {number} now */
    const tick = (now) => {
      // A tab in the background gets no frames, and must not leap when it comes back.
      saved += Math.min(now - then, 250) * this.speed;
      then = now;
      let { seq } = this;
      for (; seq < this.timeline.last && saved >= this.#stayOf(seq); seq++) saved -= this.#stayOf(seq);
      this.#frame = seq < this.timeline.last ? requestAnimationFrame(tick) : null;
      if (seq !== this.seq || !this.isPlaying) this.seek(seq);
    };
    this.#frame = requestAnimationFrame(tick);
    this.dispatchEvent(new Event("change"));
  }

  /** @param {number} seq */
  #stayOf(seq) {
    return this.timeline.isTold(seq) ? (STAYS[this.timeline.events[seq].type] ?? USUAL_STAY) : 0;
  }

  pause(seq = this.seq) {
    cancelAnimationFrame(this.#frame ?? 0);
    this.#frame = null;
    this.seek(seq);
  }

  /** @param {number | null} seq The event to explain. The stage stays where it is. */
  inspect(seq) {
    if (!this.#inspector.contains(document.activeElement)) this.#opener = document.activeElement;
    this.inspected = seq;
    fill(this.#inspector, seq !== null && inspector(this.timeline, seq, (picked) => (picked === null ? this.inspect(null) : this.visit(picked))));
    this.pause();
    const next = seq === null ? this.#opener : this.#inspector.firstElementChild;
    if (next instanceof HTMLElement) next.focus({ preventScroll: true });
  }

  /** @param {number} seq The event to go to and explain. */
  visit(seq) {
    this.seq = seq;
    this.inspect(seq);
  }
}
