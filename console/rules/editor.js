// Browses a draft's skills, buffs and the rest, and edits one at a time.
import { fill, h, onWidth } from "../lib/dom.js";
import { heading } from "../lib/format.js";
import { isObject, isWithin, keysOf, pointerOf, setAt, valueAt } from "../lib/json.js";
import { go, link, remember } from "../lib/links.js";
import { empty } from "../lib/states.js";
import { badge, select } from "../lib/widgets.js";
import { SchemaForm } from "./form.js";
import { jsonEditor } from "./json_editor.js";
import { blankOf, resolved, rulesetSchema, sectionsOf } from "./schema.js";
/** @import {Path} from "../lib/json.js" */
/** @import {Draft} from "./draft.js" */
/** @import {Schema} from "./schema.js" */

const LONGEST_LIST = 300;
const WHOLE = "all";

/**
 * Where a part of a ruleset is edited.
 * @param {string} name
 * @param {Path} path
 */
export const editorLink = (name, [section = WHOLE, id]) => link(["rules", name], { section, id: section === "battle" ? null : id });

/** Whether JSON was chosen last, which holds from entry to entry. */
let prefersJson = false;

/**
 * @param {Draft} draft
 * @param {Path} path
 */
function markOf(draft, path) {
  const pointer = pointerOf(path);
  if (draft.faults.some((fault) => isWithin(fault.pointer, pointer))) return badge("Fault", "bad");
  if (valueAt(draft.base.ruleset, path) === undefined) return badge("New", "party");
  return draft.changes.some((change) => change.path[0] === path[0] && change.path[1] === path[1]) && badge("Edited", "party");
}

/**
 * @param {Draft} draft
 * @param {string} section
 * @param {string} chosen
 * @param {Schema} schema Of an entry.
 */
function entryList(draft, section, chosen, schema) {
  const search = h("input", { type: "search", placeholder: "Find, or name a new one", "aria-label": "Find or add", oninput: draw });
  const list = h("ul", "entries");
  function draw() {
    const wanted = search.value.trim();
    /** @param {string} id */
    const nameOf = (id) => `${valueAt(draft.rules, [section, id, "name"]) ?? ""}`;
    const ids = keysOf(draft.rules[section]).filter((id) => `${id}\n${nameOf(id)}`.toLowerCase().includes(wanted.toLowerCase()));
    const add = () => {
      setAt(draft.rules, [section, wanted], blankOf(schema));
      draft.edited();
      go(editorLink(draft.name, [section, wanted]));
    };
    fill(list,
      ids.slice(0, LONGEST_LIST).map((id) =>
        h("li", "", h("a", { href: editorLink(draft.name, [section, id]), "aria-current": id === chosen && "page" }, h("span", "clip grow", id), markOf(draft, [section, id])))),
      ids.length > LONGEST_LIST && h("li", "muted", `${ids.length - LONGEST_LIST} more. Type to find one.`),
      wanted && !ids.includes(wanted) && h("li", "", h("button", { class: "small", onclick: add }, h("span", "clip", `Add “${wanted}”`))));
  }
  draft.addEventListener("checked", draw);
  draw();
  onWidth(list, () => {
    const current = list.querySelector("[aria-current]");
    if (current instanceof HTMLElement) list.scrollTop = current.offsetTop - list.clientHeight / 2;
  });
  return [search, list];
}

/**
 * @param {Draft} draft
 * @param {Path} path Empty for the whole ruleset, which is edited only as JSON.
 * @param {Schema} schema
 * @param {boolean} asJson
 */
function entryEditor(draft, path, schema, asJson) {
  const pointer = pointerOf(path);
  const [place, modes] = [h("div"), h("div", { class: "segments", role: "group", "aria-label": "Edit as" })];
  /** @type {(value: unknown, text: string) => void} */
  const onText = (value, text) => {
    if (value === undefined) draft.slips[pointer] = text;
    else if (path.length > 0) setAt(draft.rules, path, value);
    else draft.rules = isObject(value) ? value : {};
    if (value !== undefined) delete draft.slips[pointer];
    draft.edited(`JSON ${pointer}`);
  };
  /** @type {SchemaForm | ReturnType<typeof jsonEditor>} */
  let editor;
  const showRemarks = () =>
    editor.show(draft.remarks.filter((remark) => isWithin(remark.pointer, pointer)).map((remark) => ({ ...remark, pointer: remark.pointer.slice(pointer.length) })));

  /** @param {boolean} json */
  function open(json) {
    editor = json ? jsonEditor(valueAt(draft.rules, path) ?? {}, "JSON", onText, draft.slips[pointer]) : new SchemaForm(draft, path, schema);
    fill(place, editor.element);
    showRemarks();
    for (const [index, button] of [...modes.children].entries()) button.ariaPressed = `${json === (index === 1)}`;
  }
  fill(modes, ["Form", "JSON"].map((label, index) => {
    const onclick = () => {
      if (index === 0 && pointer in draft.slips) {
        if (!confirm("The text is not JSON yet, so the form can't show it. Set it aside? Undo brings it back.")) return;
        delete draft.slips[pointer];
        draft.edited();
      }
      prefersJson = index === 1;
      remember({ as: prefersJson ? "json" : null });
      open(prefersJson);
    };
    return h("button", { class: "small", onclick }, label);
  }));
  draft.addEventListener("checked", showRemarks);
  const hasForm = valueAt(draft.rules, path) !== undefined && path.length > 0;
  open(asJson || !hasForm || pointer in draft.slips);

  const remove = () => {
    if (!confirm(`Remove ${path[1]} from the draft?`)) return;
    setAt(draft.rules, path, undefined);
    delete draft.slips[pointer];
    draft.edited();
    go(editorLink(draft.name, [path[0]]));
  };
  return [
    h("header", "",
      h("h2", "clip", path.length === 0 ? "The whole ruleset" : `${path.at(-1)}`),
      h("div", "row tight", path.length === 2 && h("button", { class: "quiet small", onclick: remove }, "Remove"), hasForm && modes)),
    place,
  ];
}

/** @param {Draft} draft */
function firstSteps(draft) {
  const starters = {
    skills: { strike: { target: "enemies", actions: [{ action: "damage", amount: "random(8, 12)" }] } },
    templates: { fighter: { attributes: { max_hp: 100, speed: 10 }, skills: [keysOf(draft.rules.skills)[0] ?? "strike"] } },
  };
  const add = () => {
    draft.replace({ ...draft.rules, ...Object.fromEntries(Object.entries(starters).filter(([key]) => keysOf(draft.rules[key]).length === 0)) });
    go(editorLink(draft.name, ["skills"]));
  };
  return empty("A game needs a skill and a template",
    "A skill says what a unit can do. A template gives a unit its HP, its speed and its skills. With one of each, Try fights a battle, and Publish lets your backend use it. To add your own, type an id in the box of the list.",
    h("button", { class: "primary", onclick: add }, "Add a first skill and template"),
    h("a", { class: "button", href: link(["rules", draft.name, "import"]) }, "Import spreadsheets"));
}

/**
 * @param {Draft} draft
 * @param {URLSearchParams} query
 */
export async function editorView(draft, query) {
  const { properties = {} } = await rulesetSchema();
  const sections = sectionsOf(properties);
  const asked = query.get("section") ?? "skills";
  const section = sections.includes(asked) ? asked : WHOLE;
  const schema = section === WHOLE ? {} : resolved(properties[section]);
  const entrySchema = schema.additionalProperties;
  const id = query.get("id") ?? keysOf(draft.rules[section])[0];
  const asJson = query.get("as") === "json" || prefersJson;

  /** @type {[string, string][]} */
  const options = sections.map((key) => [key, key === "battle" ? "Battle" : `${heading(key)} (${keysOf(draft.rules[key]).length})`]);
  const editor = () => {
    if (!entrySchema) return entryEditor(draft, section === WHOLE ? [] : [section], schema, asJson);
    if (valueAt(draft.rules, [section, id]) !== undefined) return entryEditor(draft, [section, id], entrySchema, asJson);
    if (!id && ["skills", "templates"].some((key) => keysOf(draft.rules[key]).length === 0)) return firstSteps(draft);
    return empty(id ? `There is no “${id}” here` : "Nothing here yet", "Type an id in the box of the list to add one.");
  };
  return h("div", "workbench",
    h("aside", "card",
      select([...options, [WHOLE, "The whole ruleset"]], section, { "aria-label": "Section" }, (key) => go(editorLink(draft.name, [key]))),
      entrySchema && entryList(draft, section, id, entrySchema)),
    h("section", "card", editor()));
}
