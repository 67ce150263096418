// A draft that a colleague's version has overtaken.
import { h } from "../lib/dom.js";
import { count } from "../lib/format.js";
import { pointerOf } from "../lib/json.js";
import { reload } from "../lib/links.js";
import { table } from "../lib/widgets.js";
import { merged } from "./merge.js";
/** @import {Draft} from "./draft.js" */
/** @import {Clash} from "./merge.js" */

/** @param {Draft} draft */
export function catchUpNotice(draft) {
  const { base, latest, rules } = draft;
  const versions = { base: base.ruleset, mine: rules, theirs: latest.ruleset };
  /** @type {Map<string, boolean>} */
  const takesMine = new Map();
  const { clashes } = merged(versions, takesMine);
  const move = () => {
    draft.replace(merged(versions, takesMine).rules, latest);
    reload();
  };
  const button = h("button", { onclick: move, disabled: clashes.length > 0 }, `Move my edits onto version ${latest.version}`);

  /** @param {"mine" | "theirs"} whose */
  const choice = (whose) => (/** @type {Clash} */ clash) => {
    const name = pointerOf(clash.path);
    const onchange = () => (button.disabled = takesMine.set(name, whose === "mine").size < clashes.length);
    return h("label", "choice",
      h("input", { type: "radio", name, onchange, "aria-label": `Keep ${whose} for ${clash.path.join(" ")}` }),
      h("b", "", whose === "mine" ? "Yours" : "Theirs"),
      clash[whose] === undefined ? "Removed" : h("code", "", JSON.stringify(clash[whose])));
  };
  return h("div", "notice warn",
    h("strong", "", `Version ${latest.version} has been published since this draft began`),
    h("p", "", clashes.length > 0
      ? `You have both changed ${count(clashes.length, "value")}. Choose which to keep, and the other edits of both will be kept too.`
      : "Move your edits onto it before you publish. They touch none of the same values, so both yours and theirs are kept."),
    clashes.length > 0 && table([
      ["Where", ({ path }) => h("b", "", path.join(" › "))],
      ["Your draft", choice("mine")],
      [`Version ${latest.version}`, choice("theirs")],
    ], clashes, "stacked dense"),
    button);
}
