/** @import {Interval, RulesetRef} from "./types.js" */

const exact = new Intl.NumberFormat("en", { maximumFractionDigits: 6 });
const moment = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/**
 * @param {number | null} value
 * @param {number} [places]
 */
export const number = (value, places = 6) => (value === null ? "–" : exact.format(Number(value.toFixed(places)) || 0).replace("-", "−"));

/**
 * @param {number} value
 * @param {number} [places]
 */
export function signed(value, places) {
  const size = number(Math.abs(value), places);
  return size === "0" ? size : `${value < 0 ? "−" : "+"}${size}`;
}

/** @param {number | null} share */
export const percent = (share) => (share === null ? "–" : `${(share * 100).toFixed(1)}%`);

/**
 * @param {number} amount
 * @param {string} noun
 */
export const count = (amount, noun) => `${number(amount)} ${noun}${amount === 1 ? "" : "s"}`;

/** @param {string} time */
export const when = (time) => moment.format(new Date(time));

/** @param {string} word One of the API's own, such as `round_limit`. */
export const words = (word) => word.replaceAll("_", " ");

/** @param {string} word */
export const heading = (word) => words(word).replace(/^./, (first) => first.toUpperCase());

/** @type {Record<string, string>} */
const ENDINGS = { defeat: "fought to the finish", fled: "a side fled", surrender: "a side gave up", timeout: "time ran out", invalid_claim: "the client's claim was false", objective: "an objective decided it" };

/** @param {string} reason Why a battle ended. */
export const reasonOf = (reason) => ENDINGS[reason] ?? `stopped at the ${words(reason)}`;

/** @param {{rounds: number, reason: string | null}} battle One that has finished. */
export const endingOf = ({ rounds, reason }) => `${count(rounds, "round")}, ${reasonOf(`${reason}`)}`;

/** @param {RulesetRef} ruleset */
export const rulesetName = ({ name, version, hash }) =>
  name === null ? `inline rules ${hash.slice(0, 7)}` : `${name}@${version}`;

/** @param {(string | null)[]} team Its templates. */
export function teamName(team) {
  const counts = new Map();
  for (const template of team) counts.set(template, (counts.get(template) ?? 0) + 1);
  return [...counts].map(([template, n]) => `${template ?? "custom unit"}${n > 1 ? ` ×${n}` : ""}`).join(", ");
}

/** @param {Interval} difference Of two win rates. */
export function verdictOf({ low, high }) {
  if (low > 0) return "▲ Stronger";
  return high < 0 ? "▼ Weaker" : "Within chance";
}

/** @param {string} id A unit's, cut to leave room for what a line says of it. An arena's prefix keeps its first letter. */
export function shortId(id) {
  const letters = [...id.replace(/^(?:(a)ttacker|(d)efender)\./, "$1$2.")];
  return (letters.length > 14 ? [...letters.slice(0, 7), "…", ...letters.slice(-5)] : letters).join("");
}
