import { fill, h } from "../lib/dom.js";
import { nearest, parseExactly } from "../lib/json.js";
import { JsonFault, linesOf, withoutComments } from "./json_lines.js";
/** @import {Remark} from "./draft.js" */

/**
 * JSON as text, with each fault on its line. `onValue` hears only of text that is JSON.
 * @param {unknown} value
 * @param {string} label
 * @param {((value: any) => void) | null} onValue Null makes it read-only.
 */
export function jsonEditor(value, label, onValue) {
  const input = h("textarea", { "aria-label": label, spellcheck: "false", autocapitalize: "off", wrap: "off", readonly: !onValue });
  input.value = JSON.stringify(value, null, 2);
  const [numbers, marks] = [h("pre", { class: "gutter", "aria-hidden": "true" }), h("div")];
  const list = h("ul", { class: "remarks", "aria-live": "polite" });
  let lines = linesOf(input.value);
  /** @type {JsonFault | null} */
  let broken = null;

  /** @param {number} line */
  function goTo(line) {
    const start = input.value.split("\n", line - 1).reduce((sum, text) => sum + text.length + 1, 0);
    input.focus({ preventScroll: true });
    input.setSelectionRange(start, start);
    marks.querySelector(`[data-line="${line}"]`)?.scrollIntoView({ block: "center" });
  }

  /** @param {{line: number, kind: string, detail: string}[]} remarks */
  function mark(remarks) {
    fill(marks, remarks.map(({ line, kind }) => h("div", { class: `line-mark ${kind}`, "data-line": line, "--line": line - 1 })));
    fill(list, remarks.map(({ line, kind, detail }) =>
      h("li", `remark ${kind}`, h("button", { class: "link", onclick: () => goTo(line) }, `Line ${line}`), " · ", detail)));
  }

  function fit() {
    input.rows = input.value.split("\n").length + 1;
    numbers.textContent = Array.from({ length: input.rows - 1 }, (_, index) => index + 1).join("\n");
  }

  input.addEventListener("input", () => {
    fit();
    const text = withoutComments(input.value);
    try {
      lines = linesOf(text);
    } catch (error) {
      if (!(error instanceof JsonFault)) throw error;
      broken = error;
      return mark([{ line: error.line, kind: "fault", detail: `Not JSON yet, so not kept: ${error.message}` }]);
    }
    if (broken) mark([]);
    broken = null;
    onValue?.(parseExactly(text));
  });
  fit();
  return {
    element: h("div", "stack", h("div", "json-editor", h("div", "json-sheet", marks, numbers, input)), list),
    /** @param {Remark[]} remarks Their pointers are within the value. */
    show: (remarks) => broken || mark(remarks.map((remark) => ({ ...remark, line: nearest(lines, remark.pointer) ?? 1 }))),
  };
}
