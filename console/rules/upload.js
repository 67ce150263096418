// Spreadsheets, merged into the draft.
import { api } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { count } from "../lib/format.js";
import { changesBetween, keysOf } from "../lib/json.js";
import { go, link } from "../lib/links.js";
import { loadInto } from "../lib/states.js";
import { card, field, select } from "../lib/widgets.js";
import { diffTable } from "./diff.js";
import { warningList } from "./remarks.js";
import { resolved, rulesetSchema, sectionsOf } from "./schema.js";
/** @import {Fault, Rules} from "../lib/types.js" */
/** @import {Draft} from "./draft.js" */

const NO_MAP = "Sheets with headings of their own need a map. The command riposte import --suggest-map writes a first one.";

/**
 * @param {File} file
 * @returns {Promise<string>}
 */
const base64Of = (file) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(`${reader.result}`.split(";base64,")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });

/**
 * Whether one slip of the fingers turns one id into the other: a letter added, dropped or changed, two swapped, or the case.
 * @param {string} one
 * @param {string} other
 */
function isNearly(one, other) {
  const [a, b] = [one.toLowerCase(), other.toLowerCase()];
  let [start, end] = [0, 0];
  while (start < a.length && a[start] === b[start]) start++;
  while (end < Math.min(a.length, b.length) - start && a.at(-1 - end) === b.at(-1 - end)) end++;
  const [left, right] = [a, b].map((id) => id.slice(start, id.length - end));
  return !/\d/.test(left + right) && (Math.max(left.length, right.length) <= 1 || (left.length === 2 && right === left[1] + left[0]));
}

/**
 * A misspelt id adds an entry where it meant to change one, so every new one is pointed out.
 * @param {Rules} before
 * @param {Rules} after
 */
function newEntries(before, after) {
  const MOST_NAMED = 20;
  return keysOf(after).map((section) => {
    const known = keysOf(before[section]);
    const added = keysOf(after[section]).filter((id) => !Object.hasOwn(before[section] ?? {}, id));
    const named = added.slice(0, MOST_NAMED).map((id) => {
      const meant = known.find((old) => isNearly(id, old));
      return h("li", "", h("code", "", id), meant && [" Did you mean ", h("code", "", meant), "?"]);
    });
    return known.length > 0 && added.length > 0 && h("div", "notice warn", h("strong", "", `New in ${section}: ${count(added.length, "id")}`), h("ul", "", named));
  });
}

/**
 * @param {Draft} draft
 * @param {{ruleset: Rules, warnings: Fault[]}} merged
 */
function preview(draft, { ruleset, warnings }) {
  const changes = changesBetween(draft.rules, ruleset);
  const accept = () => {
    draft.replace(ruleset);
    go(link(["rules", draft.name, "publish"]));
  };
  return card(null,
    h("header", "",
      h("h2", "", changes.length > 0 ? `The sheets make ${count(changes.length, "change")}` : "The sheets change nothing"),
      changes.length > 0 && h("button", { class: "primary", onclick: accept }, "Add to the draft")),
    newEntries(draft.rules, ruleset),
    warningList(warnings.map(({ file, sheet, cell, pointer, detail }) => [h("code", "", [file, sheet, cell].filter(Boolean).join(" · ") || pointer), " ", detail])),
    changes.length > 0 && diffTable(changes, ["Now", "From the sheets"]));
}

/** @param {Draft} draft */
export async function uploadView(draft) {
  const { properties = {} } = await rulesetSchema();
  const sections = sectionsOf(properties).filter((key) => resolved(properties[key]).additionalProperties);
  const input = h("input", { type: "file", multiple: true, accept: ".csv,.tsv,.txt,.xlsx", "aria-label": "Spreadsheets" });
  const section = select([["", "By its name"], ...sections], "", {}, read);
  const encoding = h("input", { placeholder: "UTF-8", list: "encodings", onchange: read });
  const mapInput = h("input", { type: "file", accept: ".json,.jsonc", hidden: true, "aria-label": "Map" });
  const mapName = h("span", "muted", NO_MAP);
  const [names, result] = [h("span", "muted", "CSV or xlsx, one or several"), h("div")];
  /** @type {Promise<{name: string, content: string}[]> | null} */
  let files = null;
  /** @type {Promise<string> | undefined} Its text, since it may have comments. */
  let map;

  function read() {
    const chosen = files;
    if (!chosen) return;
    loadInto(result, async () => {
      const tables = (await chosen).map((file) => ({ ...file, section: section.value || undefined, encoding: encoding.value.trim() || undefined }));
      return preview(draft, await api.post("v1/imports", { body: { ruleset: draft.rules, tables, map: await map }, signal: draft.signal, isExact: true }));
    }, "Reading the sheets…");
  }

  input.addEventListener("change", () => {
    const chosen = [...(input.files ?? [])];
    if (chosen.length === 0) return;
    names.textContent = chosen.map(({ name }) => name).join(", ");
    files = Promise.all(chosen.map(async (file) => ({ name: file.name, content: await base64Of(file) })));
    // Choosing the same file again, once it is mended, must count as a change.
    input.value = "";
    read();
  });

  /** @param {File} [file] */
  function useMap(file) {
    map = file?.text();
    const remove = h("button", { type: "button", onclick: () => useMap() }, "Remove the map");
    fill(mapName, file ? ["The sheets are read by ", h("code", "", file.name), ". ", remove] : NO_MAP);
    read();
  }

  mapInput.addEventListener("change", () => {
    const [file] = mapInput.files ?? [];
    if (file) useMap(file);
    mapInput.value = "";
  });

  return [
    card("Import spreadsheets",
      h("p", "muted", "A file or sheet named ", h("code", "", "skills"), ", ", h("code", "", "buffs"), ", ", h("code", "", "templates"), " or ", h("code", "", "items"),
        " fills that section, a row for each id. Its columns are paths, such as ", h("code", "", "attributes.max_hp"), ". You see the changes before they join the draft."),
      h("div", "drop", input, h("b", "", "Choose files, or drop them here"), names),
      h("div", "fields", field("Section", section), field("Encoding of CSV", encoding)),
      h("p", "", mapInput, h("button", { type: "button", onclick: () => mapInput.click() }, "Choose a map"), " ", mapName),
      h("datalist", { id: "encodings" }, ["windows-1252", "windows-1251", "GBK", "Shift_JIS", "EUC-KR", "UTF-16"].map((value) => h("option", { value })))),
    result,
  ];
}
