import { fill, h } from "../lib/dom.js";
import { heading, words } from "../lib/format.js";
import { keysOf, nearest, parseExactly, pointerOf, setAt, valueAt } from "../lib/json.js";
import { select } from "../lib/widgets.js";
import { longFormOf, shortFormOf } from "./reshape.js";
import { blankOf, compoundFor, formsOf, isCompound, resolved, variantOf, withRequired } from "./schema.js";
/** @import {Child} from "../lib/dom.js" */
/** @import {Path} from "../lib/json.js" */
/** @import {Draft, Remark} from "./draft.js" */
/** @import {Schema} from "./schema.js" */

/** @type {Record<string, string>} The section whose ids a key's value is one of. */
const REFERS_TO = {
  buff: "buffs", buffs: "buffs", passives: "buffs", skill: "skills", skills: "skills", template: "templates", type: "damage_types",
  resource: "resources", attribute: "attributes", variable: "variables", states: "states", equipment: "items", behaviour: "behaviours", loot: "loot",
  list: "action_lists",
};
const FIRST_KEYS = ["extends", "action", "node", "on", "before", "name", "description"];
const LAST_KEYS = ["actions", "triggers", "then", "else", "children"];

/** @param {string} key */
const rankOf = (key) => (FIRST_KEYS.includes(key) ? FIRST_KEYS.indexOf(key) - FIRST_KEYS.length : LAST_KEYS.indexOf(key) + 1);

/** @param {Path} path Items count from 1, as the form shows them. */
const labelOf = (path) => path.map((key) => (typeof key === "number" ? key + 1 : key)).join(" ");

/** @param {string} text The schema's descriptions mark code with backticks. */
const described = (text) => text.split("`").map((part, index) => (index % 2 ? h("code", "", part) : part));

/**
 * A number, a truth value or any JSON where the schema allows it and the text is one. Otherwise it stays text.
 * @param {string} text
 * @param {Schema[]} forms
 */
function typed(text, forms) {
  try {
    const value = parseExactly(text);
    const kind = /^\s*[-\d]/.test(text) ? "number" : typeof value;
    const fits = (/** @type {Schema} */ form) => (form.type ? kind !== "string" && form.type.replace("integer", "number") === kind : !form.enum);
    return forms.some(fits) ? value : text;
  } catch {
    return text;
  }
}

/** Edits one part of a draft, in controls that follow from its JSON Schema. */
export class SchemaForm {
  element = h("div", "form");
  /** @type {Map<string, {control: HTMLElement | null, list: HTMLElement}>} By pointer. */
  #places = new Map();
  /** @type {Remark[]} */
  #remarks = [];
  /** @type {WeakMap<object, Map<string, Record<string, unknown>>>} For an action or the like, what it was as each of its earlier kinds. */
  #earlierKinds = new WeakMap();

  /**
   * @param {Draft} draft
   * @param {Path} root
   * @param {Schema} schema
   */
  constructor(draft, root, schema) {
    this.draft = draft;
    this.root = root;
    this.schema = schema;
    this.#draw();
  }

  /** @param {Remark[]} remarks Their pointers are within the part. */
  show(remarks) {
    this.#remarks = remarks;
    for (const { control, list } of this.#places.values()) {
      fill(list);
      control?.removeAttribute("aria-invalid");
    }
    for (const { kind, pointer, detail } of remarks) {
      const place = nearest(this.#places, pointer);
      place?.list.append(h("li", `remark ${kind}`, detail));
      if (kind === "fault") place?.control?.setAttribute("aria-invalid", "true");
    }
  }

  #draw() {
    this.#places.clear();
    fill(this.element, this.#value(this.schema, []));
    this.show(this.#remarks);
  }

  /** @param {Path} path */
  #at(path) {
    return valueAt(this.draft.rules, [...this.root, ...path]);
  }

  /**
   * @param {Path} path
   * @param {unknown} value
   */
  #set(path, value, isTyped = false) {
    setAt(this.draft.rules, [...this.root, ...path], value);
    this.draft.edited(isTyped ? pointerOf([...this.root, ...path]) : "");
  }

  /**
   * Turns a short form into a long one, or back.
   * @param {Path} path
   * @param {Schema | undefined} compound The form that it has, if that is the long one.
   * @param {Schema} other
   */
  #toggle(path, compound, other) {
    if (!compound) return this.#reshape(path, longFormOf(other, this.#at(path)));
    const { value, lost } = shortFormOf(compound, other, this.#at(path));
    if (lost.length === 0 || confirm(`The simple form has no place for: ${lost.join(", ")}. Go on? Undo brings it back.`)) this.#reshape(path, value);
  }

  /**
   * Changes an action's kind. What the new kind has no place for comes back with the old one.
   * @param {Schema} form
   * @param {Path} path
   * @param {string} key
   * @param {string} kind
   */
  #changeKind(form, path, key, kind) {
    const value = this.#at(path);
    const earlier = (this.#earlierKinds.get(value) ?? new Map()).set(value[key], value);
    const before = earlier.get(kind);
    const shared = Object.entries(value).filter(([each]) => !before || Object.hasOwn(before, each));
    const changed = withRequired(form, { ...before, ...Object.fromEntries(shared), [key]: kind });
    this.#earlierKinds.set(changed, earlier);
    this.#reshape(path, changed);
  }

  /**
   * For an edit that changes which controls there are.
   * @param {Path} path
   * @param {unknown} value
   */
  #reshape(path, value, focus = path) {
    this.#set(path, value);
    this.#draw();
    const group = nearest(this.#places, pointerOf(focus))?.list.parentElement;
    /** @type {HTMLElement | null | undefined} */ (group?.querySelector("input, select, button"))?.focus();
  }

  /**
   * @param {Schema} schema
   * @param {Path} path
   * @param {(value: string) => void} [onWord] Takes the place of setting a word from a list.
   * @returns {HTMLElement}
   */
  #value(schema, path, onWord) {
    const forms = formsOf(schema);
    const compound = compoundFor(forms, this.#at(path));
    const scalars = forms.filter((form) => !isCompound(form));
    const control = compound ? null : this.#scalar(scalars, path, onWord);
    const list = h("ul", { class: "remarks", "aria-live": "polite" });
    this.#places.set(pointerOf(path), { control, list });
    const other = compound ? scalars[0] : forms.find(isCompound);
    const toggle = other && h("button", { class: "quiet small", onclick: () => this.#toggle(path, compound, other) }, compound ? "Make it simple" : "More options");
    if (!compound) return h("div", "value", h("div", "row tight", control, toggle), this.#suggestions(scalars, path, control), list);
    const content = compound.type === "array" ? this.#list(compound, path) : compound.properties ? this.#object(compound, path) : this.#map(compound, path);
    return h("div", "value compound", list, content.rows, h("div", "row tight", content.adder, toggle));
  }

  /**
   * @param {Schema[]} forms
   * @param {Path} path
   * @param {(value: string) => void} [onWord]
   */
  #scalar(forms, path, onWord) {
    const value = this.#at(path);
    const props = { "aria-label": labelOf(path) || "value" };
    const only = forms.length === 1 ? forms[0] : {};
    const text = typeof value === "string" ? value : JSON.stringify(value);
    if (only.enum) return select(only.enum, text, props, onWord ?? ((word) => this.#set(path, word)));
    if (only.type === "boolean") return select([["true", "yes"], ["false", "no"]], text, props, (word) => this.#set(path, word === "true"));
    const isProse = path.at(-1) === "name" || path.at(-1) === "description";
    const input = text.includes("\n")
      ? h("textarea", { ...props, class: isProse ? "" : "code" }, text)
      : h("input", { ...props, value: text, class: isProse ? "" : "code", spellcheck: `${isProse}`, autocapitalize: "off" });
    input.addEventListener("input", () => this.#set(path, typed(input.value, forms), true));
    return input;
  }

  /**
   * @param {Schema[]} forms
   * @param {Path} path
   * @param {HTMLElement | null} control
   */
  #suggestions(forms, path, control) {
    const section = path[0] === "extends" ? this.root[0] : valueAt(REFERS_TO, [path.findLast((key) => typeof key === "string") ?? ""]);
    const ids = [...forms.flatMap((form) => form.enum ?? []), ...(section ? keysOf(this.draft.rules[section]) : [])];
    if (ids.length === 0 || !(control instanceof HTMLInputElement)) return null;
    const list = h("datalist", { id: `suggestions-${this.#places.size}` });
    control.setAttribute("list", list.id);
    control.addEventListener("focus", () => fill(list, ids.map((value) => h("option", { value }))), { once: true });
    return list;
  }

  /**
   * @param {Child} label
   * @param {Path} path
   * @param {HTMLElement} value
   * @param {{hint?: string, isRequired?: boolean, tools?: Child}} parts
   */
  #row(label, path, value, { hint, isRequired, tools }) {
    const remove = () => this.#reshape(path, undefined, path.slice(0, -1));
    return h("div", value.classList.contains("compound") ? "form-row nested" : "form-row",
      h("div", "form-label", label),
      value,
      h("div", "form-tools", tools, !isRequired && h("button", { class: "quiet icon small", "aria-label": `Remove ${labelOf(path)}`, title: "Remove", onclick: remove }, "×")),
      hint && h("small", "form-hint", described(hint)));
  }

  /**
   * @param {Schema} form
   * @param {Path} path
   */
  #object(form, path) {
    const value = this.#at(path);
    const { properties = {}, required = [] } = variantOf(form, value);
    const rows = keysOf(value).sort((a, b) => rankOf(a) - rankOf(b)).map((key) => {
      const schema = valueAt(properties, [key]) ?? {};
      const isKind = form.allOf && valueAt(form.properties, [key]);
      const onWord = isKind && ((/** @type {string} */ word) => this.#changeKind(form, path, key, word));
      const hint = isKind ? variantOf(form, value).description : FIRST_KEYS.includes(key) || key === "tags" ? "" : resolved(schema).description;
      return this.#row(heading(key), [...path, key], this.#value(schema, [...path, key], onWord), { hint, isRequired: required.includes(key) });
    });
    const absent = Object.keys(properties).filter((key) => !Object.hasOwn(value, key));
    const adder = absent.length > 0 && select([["", "Add a field…"], ...absent.map((key) => /** @type {[string, string]} */ ([key, words(key)]))], "",
      { class: "adder", "aria-label": `Add a field to ${labelOf(path) || this.root.at(-1)}` }, (key) => this.#reshape([...path, key], blankOf(properties[key])));
    return { rows, adder };
  }

  /**
   * @param {Schema} form
   * @param {Path} path
   */
  #map(form, path) {
    const schema = form.additionalProperties || {};
    const rows = keysOf(this.#at(path)).map((key) => this.#row(h("code", "", key), [...path, key], this.#value(schema, [...path, key]), {}));
    const name = h("input", { placeholder: "New name", "aria-label": `New name in ${labelOf(path)}`, required: true, class: "code" });
    /** @param {Event} event */
    const onsubmit = (event) => {
      event.preventDefault();
      const at = [...path, name.value.trim()];
      this.#reshape(at, this.#at(at) ?? blankOf(schema));
    };
    return { rows, adder: h("form", { class: "row tight adder", onsubmit }, name, h("button", "small", "Add")) };
  }

  /**
   * @param {Schema} form
   * @param {Path} path
   */
  #list({ items = {} }, path) {
    /** @type {unknown[]} */
    const values = this.#at(path);
    const rows = values.map((value, index) => {
      const raise = () => this.#reshape(path, values.with(index, values[index - 1]).with(index - 1, value), [...path, index - 1]);
      const tools = index > 0 && h("button", { class: "quiet icon small", "aria-label": `Move ${labelOf(path)} ${index + 1} up`, title: "Move up", onclick: raise }, "↑");
      const row = this.#row(`${index + 1}`, [...path, index], this.#value(items, [...path, index]), { tools });
      row.classList.add("item");
      return row;
    });
    const add = () => this.#reshape([...path, values.length], blankOf(items));
    return { rows, adder: h("button", { class: "small adder", "aria-label": `Add to ${labelOf(path)}`, onclick: add }, `Add to ${words(`${path.findLast((key) => typeof key === "string") ?? "the list"}`)}`) };
  }
}
