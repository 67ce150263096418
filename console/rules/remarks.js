import { h } from "../lib/dom.js";
import { count } from "../lib/format.js";
/** @import {Child} from "../lib/dom.js" */

const MOST_OPEN = 5;

/** @param {Child[]} lines Many are folded away, so that they never bury what they are about. */
export function warningList(lines) {
  const list = h("ul", "remarks", lines.map((line) => h("li", "remark warning", line)));
  return lines.length > MOST_OPEN ? h("details", "", h("summary", "", count(lines.length, "warning")), list) : list;
}
