import { h } from "../lib/dom.js";
import { SENTENCES } from "../lib/events.js";
import { count, number, reasonOf, shortId, signed, words } from "../lib/format.js";
/** @import {Leaf} from "../lib/dom.js" */
/** @import {Amounts, BattleEvent} from "../lib/events.js" */
/** @import {Timeline} from "./timeline.js" */

/** @param {Amounts} duration */
export const durationText = (duration) =>
  Object.entries(duration).map(([part, left]) => count(left, part.slice(0, -1))).join(", ");

/** @type {Record<string, string>} */
const SECTIONS = { skill: "skills", buff: "buffs", template: "templates", resource: "resources", from: "piles", into: "piles", pile: "piles" };
const SIGNED = new Set(["resource", "turn_shifted"]);

/**
 * @param {Timeline} timeline
 * @param {BattleEvent} event
 * @param {string} key
 * @returns {Leaf[]}
 */
function spell(timeline, event, key) {
  /** @param {string} id */
  const unit = (id) => h("b", { class: `who ${timeline.sides.get(id)}`, title: id }, shortId(id));
  /** @param {string[]} ids */
  const units = (ids) => ids.flatMap((id, index) => (index > 0 ? [", ", unit(id)] : [unit(id)]));
  /** @param {number[]} at */
  const cell = (at) => `(${at.join(", ")})`;
  const value = /** @type {Record<string, any>} */ (event)[key];
  if (value === undefined) return [];
  if (!timeline.showsCardOf(event) && ["skill", "rank", "field", "value"].includes(key)) return key === "skill" ? ["card"] : ["?"];
  if (key === "source" || key === "target") return [unit(value)];
  if (key === "targets" || key === "order") return units(value);
  if (key === "units") return units(event.units.map(({ id }) => id));
  if (key === "cell") return [cell(value)];
  if (key === "path" || key === "cells") return [value.map(cell).join(" ")];
  if (key === "outcome") return [value === "draw" ? "a draw" : `the ${value} wins`];
  if (key === "amount" && SIGNED.has(event.type)) return [h("b", "figure", signed(value))];
  if (key === "duration") return [durationText(value)];
  if (key === "reason") return [event.type === "battle_end" ? reasonOf(value) : words(value)];
  if (key in SECTIONS) return [h("i", "", timeline.nameOf(SECTIONS[key], value))];
  if (typeof value === "number") return [key === "round" || key === "wave" ? value : h("b", "figure", number(value))];
  return [value === true ? key : value];
}

/**
 * A part in brackets is left out when a field in it is absent, empty or 0, or is a single stack. A `value` may well be 0.
 * @param {Timeline} timeline
 * @param {BattleEvent} event
 */
export function sentence(timeline, event) {
  const parts = (SENTENCES[event.type] ?? words(event.type)).split(/[[\]]/);
  return parts.flatMap((part, index) => {
    const pieces = part.split(/[{}]/);
    const spelt = pieces.map((piece, at) => (at % 2 ? spell(timeline, event, piece) : [piece]));
    const isLacking = pieces.some((key, at) => at % 2 && (spelt[at].length === 0 || (key !== "value" && Reflect.get(event, key) === (key === "stacks" ? 1 : 0))));
    return index % 2 && isLacking ? [] : spelt.flat();
  });
}
