import { api, ApiError, path } from "../lib/api.js";
import { changesBetween, copyOf, parseExactly } from "../lib/json.js";
import { reload } from "../lib/links.js";
/** @import {Fault, Rules, StoredRuleset} from "../lib/types.js" */

/** @typedef {{kind: "fault" | "warning", pointer: string, detail: string}} Remark */

const TYPING_PAUSE = 250;
const MOST_UNDONE = 100;

/** @param {string} name */
const itemOf = (name) => `riposte.draft.${name}`;

/** @param {string} name */
export const hasDraft = (name) => localStorage.getItem(itemOf(name)) !== null;

/** @type {Map<string, string>} Drafts too large for the browser's storage, which last only as long as the page. */
const unsaved = new Map();
addEventListener("beforeunload", (event) => unsaved.size > 0 && event.preventDefault());

/** @type {Map<string, Record<"undo" | "redo", string[]>>} By ruleset: earlier and undone states, for as long as the page lasts. */
const histories = new Map();

/**
 * @param {Fault[]} faults
 * @param {Remark["kind"]} kind
 */
const remarksOf = (faults, kind) => faults.map(({ pointer = "", detail }) => ({ kind, pointer, detail }));

/** Edits to a ruleset that are not published yet. It fires `change` at each edit, and `checked` with the service's verdict. */
export class Draft extends EventTarget {
  /** @type {Remark[]} */
  remarks = [];
  /** @type {unknown} Why the last check gave no verdict. */
  trouble = null;
  isChecked = false;
  #checks = 0;
  #timer = 0;
  /** The field that the last edit was typed in. */
  #typedIn = "";

  /**
   * @param {StoredRuleset} latest
   * @param {AbortSignal} signal
   */
  constructor(latest, signal) {
    super();
    this.latest = latest;
    this.name = latest.name;
    this.signal = signal;
    const saved = parseExactly(unsaved.get(this.name) ?? localStorage.getItem(itemOf(this.name)) ?? "null");
    /** @type {StoredRuleset} The version that the edits began from. */
    this.base = saved && saved.base.hash !== latest.hash ? saved.base : latest;
    /** @type {Rules} */
    this.rules = saved?.rules ?? copyOf(latest.ruleset);
    /** @type {Record<string, string>} By pointer, text that was typed and is not JSON yet. */
    this.slips = saved?.slips ?? {};
    this.changes = changesBetween(this.base.ruleset, this.rules);
    this.history = histories.get(this.name) ?? { undo: [], redo: [] };
    histories.set(this.name, this.history);
    /** All of it, as of the last edit. */
    this.text = this.#text();
    // Otherwise the next edit here would undo one made in another tab.
    addEventListener("storage", ({ key }) => key === itemOf(this.name) && reload(), { signal });
  }

  get isStale() {
    return this.base.hash !== this.latest.hash;
  }

  get isSaved() {
    return !unsaved.has(this.name);
  }

  get faults() {
    return this.remarks.filter(({ kind }) => kind === "fault");
  }

  get hasSlips() {
    return Object.keys(this.slips).length > 0;
  }

  #text() {
    return JSON.stringify({ base: this.base, rules: this.rules, slips: this.slips });
  }

  /** @param {string} [typedIn] Call it after any edit of `rules`. Keys typed in a row in one field are undone together. */
  edited(typedIn = "") {
    if (!typedIn || typedIn !== this.#typedIn) this.history.undo = [...this.history.undo, this.text].slice(-MOST_UNDONE);
    this.history.redo = [];
    this.#typedIn = typedIn;
    this.#keep();
  }

  /**
   * @param {Rules} rules
   * @param {StoredRuleset} [base]
   */
  replace(rules, base = this.base) {
    Object.assign(this, { rules, base }).edited();
  }

  discard() {
    this.slips = {};
    this.replace(copyOf(this.latest.ruleset), this.latest);
  }

  /** @param {"undo" | "redo"} way */
  step(way) {
    const text = this.history[way].pop();
    if (text === undefined) return;
    this.history[way === "undo" ? "redo" : "undo"].push(this.text);
    Object.assign(this, parseExactly(text)).#keep();
    reload();
  }

  #keep() {
    this.text = this.#text();
    this.changes = changesBetween(this.base.ruleset, this.rules);
    if (this.changes.length > 0 || this.hasSlips) this.#save();
    else this.#forget();
    this.isChecked = false;
    this.#checks++;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.check(), TYPING_PAUSE);
    this.dispatchEvent(new Event("change"));
  }

  #save() {
    try {
      localStorage.setItem(itemOf(this.name), this.text);
      unsaved.delete(this.name);
    } catch {
      unsaved.set(this.name, this.text);
    }
  }

  #forget() {
    localStorage.removeItem(itemOf(this.name));
    unsaved.delete(this.name);
  }

  async check() {
    const turn = ++this.#checks;
    const options = { query: { dry_run: true }, body: this.rules, signal: this.signal, isUnasked: true };
    let verdict;
    try {
      const { warnings } = await api.put(path`v1/rulesets/${this.name}`, options);
      verdict = { remarks: remarksOf(warnings, "warning"), trouble: null };
    } catch (error) {
      const faults = error instanceof ApiError ? error.faults : [];
      verdict = { remarks: remarksOf(faults, "fault"), trouble: faults.length > 0 ? null : error };
    }
    if (turn !== this.#checks || this.signal.aborted) return;
    Object.assign(this, verdict, { isChecked: true }).dispatchEvent(new Event("checked"));
  }

  /** @returns {Promise<number>} The new version. It is refused if someone else has published since the edits began. */
  async publish() {
    const { version } = await api.put(path`v1/rulesets/${this.name}`, { body: this.rules, headers: { "If-Match": `"${this.base.version}"` } });
    this.#forget();
    histories.delete(this.name);
    return version;
  }
}

/**
 * @param {string} name
 * @param {AbortSignal} signal
 */
export const openDraft = async (name, signal) => new Draft(await api.get(path`v1/rulesets/${name}`, { signal, isExact: true }), signal);
