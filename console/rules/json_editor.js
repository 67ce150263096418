import "../vendor/codemirror.js";
import "../vendor/javascript.js";
import { fill, h, onWidth } from "../lib/dom.js";
import { nearest, parseExactly } from "../lib/json.js";
import { JsonFault, linesOf, withoutComments } from "./json_lines.js";
/** @import {Remark} from "./draft.js" */

/**
 * JSON as text, with each fault on its line.
 * @param {unknown} value
 * @param {string} label
 * @param {((value: any, text: string) => void) | null} onEdit Its value is undefined while the text is not JSON. Null makes it
 *   read-only.
 * @param {string} [start] A text to show in place of the value.
 */
export function jsonEditor(value, label, onEdit, start = JSON.stringify(value, null, 2)) {
  const [box, list] = [h("div", "json-editor"), h("ul", { class: "remarks", "aria-live": "polite" })];
  const editor = Reflect.get(window, "CodeMirror")(box, {
    value: start, mode: { name: "javascript", json: true }, lineNumbers: true, readOnly: !onEdit, screenReaderLabel: label, inputStyle: "textarea",
    // Tab goes on to the next control, as it does everywhere else.
    extraKeys: { Tab: false, "Shift-Tab": false },
  });
  onWidth(box, () => editor.refresh());
  /** @type {Map<string, number> | null} Null while it is not JSON. */
  let lines = null;
  /** @type {unknown[]} */
  let marked = [];

  /** @param {number} line */
  function goTo(line) {
    editor.focus();
    editor.setCursor(line - 1);
  }

  /** @param {{line: number, kind: string, detail: string}[]} remarks */
  function mark(remarks) {
    for (const handle of marked) editor.removeLineClass(handle, "background");
    marked = remarks.map(({ line, kind }) => editor.addLineClass(line - 1, "background", `line-mark ${kind}`));
    fill(list, remarks.map(({ line, kind, detail }) =>
      h("li", `remark ${kind}`, h("button", { class: "link", onclick: () => goTo(line) }, `Line ${line}`), " · ", detail)));
  }

  function read() {
    const text = withoutComments(editor.getValue());
    try {
      if (!lines) mark([]);
      lines = linesOf(text);
      return parseExactly(text);
    } catch (error) {
      if (!(error instanceof JsonFault)) throw error;
      lines = null;
      return void mark([{ line: error.line, kind: "fault", detail: `Not JSON yet: ${error.message}` }]);
    }
  }

  editor.on("changes", () => onEdit?.(read(), editor.getValue()));
  read();
  return {
    element: h("div", "stack", box, list),
    /** @param {Remark[]} remarks Their pointers are within the value. */
    show: (remarks) => lines && mark(remarks.map((remark) => ({ ...remark, line: nearest(lines ?? new Map(), remark.pointer) ?? 1 }))),
  };
}
