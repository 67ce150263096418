import { api, ApiError, path } from "../lib/api.js";
import { changesBetween, copyOf, parseExactly, setAt, valueAt } from "../lib/json.js";
import { reload } from "../lib/links.js";
/** @import {Fault, Rules, StoredRuleset} from "../lib/types.js" */

/** @typedef {{kind: "fault" | "warning", pointer: string, detail: string}} Remark */

const TYPING_PAUSE = 250;

/** @param {string} name */
const itemOf = (name) => `riposte.draft.${name}`;

/** @param {string} name */
export const hasDraft = (name) => localStorage.getItem(itemOf(name)) !== null;

/** @type {Map<string, string>} Drafts too large for the browser's storage, which last only as long as the page. */
const unsaved = new Map();
addEventListener("beforeunload", (event) => unsaved.size > 0 && event.preventDefault());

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
    this.base = saved?.base ?? latest;
    /** @type {Rules} */
    this.rules = saved?.rules ?? copyOf(latest.ruleset);
    this.changes = changesBetween(this.base.ruleset, this.rules);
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

  /** Call it after any edit of `rules`. */
  edited() {
    this.changes = changesBetween(this.base.ruleset, this.rules);
    if (this.changes.length > 0) this.#save();
    else this.forget();
    this.isChecked = false;
    this.#checks++;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.check(), TYPING_PAUSE);
    this.dispatchEvent(new Event("change"));
  }

  #save() {
    const text = JSON.stringify({ base: this.base, rules: this.rules });
    try {
      localStorage.setItem(itemOf(this.name), text);
      unsaved.delete(this.name);
    } catch {
      unsaved.set(this.name, text);
    }
  }

  forget() {
    localStorage.removeItem(itemOf(this.name));
    unsaved.delete(this.name);
  }

  /** Makes the same edits to the latest version. Where both changed one skill, buff or the like, the draft's stands. */
  moveToLatest() {
    const rules = copyOf(this.latest.ruleset);
    for (const { path } of changesBetween(this.base.ruleset, this.rules)) {
      // A section that only one of the two has may hold entries of the latest's own.
      const entries = path.length === 1 ? changesBetween(valueAt(this.base.ruleset, path) ?? {}, valueAt(this.rules, path) ?? {}, path) : [{ path }];
      for (const entry of entries) {
        const whole = entry.path.slice(0, typeof entry.path[1] === "string" ? 2 : 1);
        setAt(rules, whole, valueAt(this.rules, whole));
      }
    }
    Object.assign(this, { base: this.latest, rules }).edited();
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
    this.forget();
    return version;
  }
}

/**
 * @param {string} name
 * @param {AbortSignal} signal
 */
export const openDraft = async (name, signal) => new Draft(await api.get(path`v1/rulesets/${name}`, { signal, isExact: true }), signal);
