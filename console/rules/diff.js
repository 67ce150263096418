import { h } from "../lib/dom.js";
import { count } from "../lib/format.js";
import { badge, table } from "../lib/widgets.js";
/** @import {Change} from "../lib/json.js" */

const LONGEST_DIFF = 500;

/**
 * @param {unknown} value
 * @param {"del" | "ins"} tag
 */
function shown(value, tag) {
  if (value === undefined) return h("span", "muted", "–");
  const line = JSON.stringify(value);
  return h(tag, "", line.length > 60 ? JSON.stringify(value, null, 2) : line);
}

/**
 * @param {Change[]} changes
 * @param {[string, string]} labels Of the two versions.
 */
export function diffTable(changes, [from, to]) {
  if (changes.length === 0) return h("p", "muted", "They are the same.");
  return [
    table([
      ["Where", ({ path }) => [h("b", "", path.slice(0, 2).join(" › ")), h("small", "block", path.slice(2).join(" › "))]],
      ["Change", ({ before, after }) => (before === undefined ? badge("Added", "good") : after === undefined ? badge("Removed", "bad") : badge("Changed"))],
      [from, ({ before }) => shown(before, "del")],
      [to, ({ after }) => shown(after, "ins")],
    ], changes.slice(0, LONGEST_DIFF), "stacked diff"),
    changes.length > LONGEST_DIFF && h("p", "muted", `And ${count(changes.length - LONGEST_DIFF, "more change")}.`),
  ];
}
