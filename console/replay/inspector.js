// Why a number is what it is: its breakdown, and its chain of causes.
import { h } from "../lib/dom.js";
import { count, heading, number, signed } from "../lib/format.js";
import { recap } from "./deaths.js";
import { sentence } from "./sentences.js";
/** @import {BattleEvent} from "../lib/events.js" */
/** @import {Timeline} from "./timeline.js" */

const LONGEST_CHAIN = 40;

/**
 * @param {Timeline} timeline
 * @param {BattleEvent} event
 * @returns {[string, string, string][]} A label, a change and a total.
 */
function stepsOf(timeline, event) {
  const { type, amount, hp, breakdown = [], absorbed, overkill } = event;
  /** @type {(name: string, change: number, now: number) => [string, string, string][]} */
  const moved = (name, change, now) => [[`${name} before`, "", number(now - change)], [`${name} after`, signed(change), number(now)]];
  if (type === "heal" || type === "revive") return moved("HP", amount, hp);
  if (type === "hp_paid") return moved("HP", -amount, hp);
  if (type === "resource") return moved(timeline.nameOf("resources", event.resource), amount, event.value ?? 0);
  if (type === "variable" || type === "threat") return moved(heading(type), amount, event.value ?? 0);
  if (type !== "damage") return [];

  /** @type {[string, string, string][]} */
  const steps = breakdown.map((step, index) => [
    timeline.nameOf("buffs", step.name),
    index > 0 ? signed(step.amount - breakdown[index - 1].amount, 2) : "",
    number(step.amount, 2),
  ]);
  if (absorbed > 0) steps.push(["absorbed by shields", signed(-absorbed), number(amount + overkill)]);
  if (overkill > 0) steps.push(["overkill", signed(-overkill), number(amount)]);
  return [...steps, [`HP lost, leaving ${number(hp)}`, "", number(amount)]];
}

/**
 * @param {Timeline} timeline
 * @param {number} seq
 * @param {(seq: number | null) => void} onPick Null closes it.
 */
export function inspector(timeline, seq, onPick) {
  const event = timeline.events[seq];
  const chain = timeline.causesOf(seq);
  const hidden = Math.max(chain.length - LONGEST_CHAIN, 0);
  const steps = stepsOf(timeline, event);
  const origin = event.type === "damage" && [`From ${event.source}`, event.skill && timeline.nameOf("skills", event.skill), event.damage_type];
  /** @type {(to: number, ...content: import("../lib/dom.js").Child[]) => HTMLElement} */
  const step = (to, ...content) => h("li", "", h("button", { onclick: () => onPick(to) }, h("span", "seq", to), h("span", "", ...content)));

  return h("section", { class: "card inspector", "aria-label": "Why this happened", tabindex: -1 },
    h("header", "",
      h("h2", "", sentence(timeline, event)),
      h("button", { class: "quiet icon", "aria-label": "Close", onclick: () => onPick(null) }, "×")),
    h("div", "inspector-body",
      origin && h("p", "muted", origin.filter(Boolean).join(" · ")),
      steps.length > 0 && h("table", { class: "breakdown", "aria-label": "Breakdown" },
        h("tbody", "", steps.map(([label, change, total]) =>
          h("tr", "", h("th", { scope: "row" }, label), h("td", "number muted", change), h("td", "number", total))))),
      event.type === "death" && recap(timeline, event),
      h("h3", "", "Chain of causes"),
      h("ol", "causes",
        hidden > 0 && step(chain[hidden - 1].seq, count(hidden, "earlier cause")),
        chain.slice(hidden).map((cause) => step(cause.seq, sentence(timeline, cause)))),
      h("details", "", h("summary", "", "The event as JSON"), h("pre", "", JSON.stringify(event, null, 2)))));
}
