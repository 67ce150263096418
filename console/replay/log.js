import { fill, h } from "../lib/dom.js";
import { select } from "../lib/widgets.js";
import { sentence } from "./sentences.js";
/** @import {BattleEvent} from "../lib/events.js" */
/** @import {Timeline} from "./timeline.js" */

const ROW_HEIGHT = 26;
const SPARE_ROWS = 8;
const DEEPEST = 9;
const HEADINGS = new Set(["battle_start", "battle_end", "round_start", "wave_start"]);
const STEPS = new Set(["turn_start", "round_end", "declare", "intent", "next_order", "cut_in", "projectile_moved", "impact", "projectile_ended"]);

/**
 * @param {BattleEvent[]} events
 * @param {BattleEvent} event
 * @returns {number}
 */
function indentOf(events, { type, depth = 0, cause = 0 }) {
  if (depth > 0) return Math.min(2 * depth + (type === "trigger" ? 1 : 2), DEEPEST);
  if (HEADINGS.has(type) || STEPS.has(type)) return 0;
  return Math.min(indentOf(events, events[cause]) + (events[cause].type === "decision" ? 0 : 1), 3);
}

/** The log. Only the rows in sight are in the page, so its length does not matter. */
export class LogView {
  /** @type {number[]} */
  #rows = [];
  /** @type {Map<number, HTMLElement>} By `seq`. */
  #drawn = new Map();
  #unit = "";
  #seq = 0;
  #present = 0;
  #sheet = h("div", "log-sheet");
  #filter = h("span");
  #window = h("div", { class: "log-window", tabindex: 0, role: "group", "aria-label": "Events", onscroll: () => this.#draw() }, this.#sheet);
  element = h("section", "card log", h("header", "", h("h2", "", "Log"), this.#filter), this.#window);

  /**
   * @param {Timeline} timeline
   * @param {(seq: number) => void} onPick
   */
  constructor(timeline, onPick) {
    this.timeline = timeline;
    this.onPick = onPick;
    new ResizeObserver(() => this.show(this.#seq)).observe(this.#window);
  }

  /** Takes in new events. */
  refresh() {
    const { timeline } = this;
    const unit = this.#unit;
    /** @param {BattleEvent} event */
    const concerns = ({ type, source, target, targets }) => !unit || HEADINGS.has(type) || source === unit || target === unit || targets?.includes(unit);
    this.#rows = timeline.events.filter((event) => timeline.isTold(event.seq) && concerns(event)).map((event) => event.seq);
    this.#sheet.style.setProperty("--height", `${this.#rows.length * ROW_HEIGHT}px`);
    this.#sheet.style.setProperty("--digits", `${`${timeline.last}`.length}ch`);
    this.#drawn.clear();
    fill(this.#sheet);
    fill(this.#filter, select([["", "All units"], ...timeline.sides.keys()], unit, { "aria-label": "Show the events of" }, (chosen) => {
      this.#unit = chosen;
      this.refresh();
    }));
    this.show(this.#seq);
  }

  /** @param {number} seq The present event, which is brought into sight. */
  show(seq) {
    this.#seq = seq;
    this.#present = this.#rows.findLastIndex((row) => row <= seq);
    const top = this.#present * ROW_HEIGHT;
    const { scrollTop, clientHeight } = this.#window;
    if (top < scrollTop || top + ROW_HEIGHT > scrollTop + clientHeight) this.#window.scrollTop = top - clientHeight * 0.6;
    this.#draw();
  }

  #draw() {
    const { scrollTop, clientHeight } = this.#window;
    const first = Math.max(Math.floor(scrollTop / ROW_HEIGHT) - SPARE_ROWS, 0);
    const inSight = this.#rows.slice(first, first + Math.ceil(clientHeight / ROW_HEIGHT) + 2 * SPARE_ROWS);
    for (const [seq, row] of this.#drawn) {
      if (inSight.includes(seq)) continue;
      row.remove();
      this.#drawn.delete(seq);
    }
    const { cause } = this.timeline.events[this.#seq];
    /** @type {HTMLElement | null} */
    let previous = null;
    for (const [index, seq] of inSight.entries()) {
      const row = this.#drawn.get(seq) ?? this.#row(seq, first + index);
      // Rows that stay are not moved, so that one keeps the focus.
      if (!this.#drawn.has(seq)) this.#sheet.insertBefore(row, previous ? previous.nextSibling : this.#sheet.firstChild);
      this.#drawn.set(seq, (previous = row));
      row.ariaCurrent = first + index === this.#present ? "step" : null;
      // One stop for Tab, since the arrow keys move through the rest.
      row.tabIndex = row.ariaCurrent ? 0 : -1;
      row.classList.toggle("ahead", seq > this.#seq);
      row.classList.toggle("cause", seq === cause);
    }
  }

  /**
   * @param {number} seq
   * @param {number} index
   */
  #row(seq, index) {
    const event = this.timeline.events[seq];
    const text = h("span", "clip", sentence(this.timeline, event), ["trigger", "impact"].includes(event.type) && h("small", "", ` from #${event.cause}`));
    return h("button", {
      class: `log-row ${HEADINGS.has(event.type) ? "heading" : `is-${event.type}`}`,
      "data-seq": seq,
      title: text.textContent,
      "--top": `${index * ROW_HEIGHT}px`,
      "--indent": indentOf(this.timeline.events, event),
      onclick: () => this.onPick(seq),
    }, h("span", "seq", seq), h("span", "indent"), text);
  }
}
