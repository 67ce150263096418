import { api } from "../lib/api.js";
import { downloadLink, h } from "../lib/dom.js";
import { loadInto } from "../lib/states.js";
import { card } from "../lib/widgets.js";
/** @import {Draft} from "./draft.js" */

/** @param {Draft} draft */
export async function downloadView({ name, rules, changes, base, signal }) {
  async function sheets() {
    /** @type {{items: {name: string, text: string}[]}} */
    const { items } = await api.post("v1/exports", { body: { ruleset: rules }, signal });
    return items.map((file) => downloadLink(file.name, file.text, signal));
  }
  return card(changes.length > 0 ? "Download the draft" : `Download version ${base.version}`,
    h("p", "muted", "As one JSON file, which the commands and the API take:"),
    h("div", "row", downloadLink(`${name}.json`, `${JSON.stringify(rules, null, 2)}\n`, signal)),
    h("p", "muted", "As a sheet for each section, which Import takes back:"),
    loadInto(h("div", "row"), sheets));
}
