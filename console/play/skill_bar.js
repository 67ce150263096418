import { fill, h } from "../lib/dom.js";
import { count, words } from "../lib/format.js";
import { valueAt } from "../lib/json.js";
import { sideMark } from "../lib/widgets.js";
import { InputForm } from "./input_form.js";
/** @import {Cell} from "../lib/events.js" */
/** @import {Choice, Option} from "../lib/types.js" */
/** @import {ForecastPanel} from "./forecast.js" */
/** @import {Stage} from "../replay/stage.js" */

/** @type {Record<string, string>} */
const PROMPTS = { act: "'s turn", declare: " declares for this round", cut_in: " may cut in", replace: " has fallen. Who takes the place?", input: " chooses" };

/** @type {Record<string, string>} */
const REASONS = {
  charges: "No charges left",
  silenced: "Silenced",
  forbidden: "Forbidden by a state",
  no_target: "No legal target",
  no_input: "Nothing to choose from",
  condition: "Its condition does not hold",
};

/** @param {Option} option */
const isAimed = ({ cells, count: most, targets }) => Boolean(cells) || (most > 0 && targets.length > most);

/** One open choice: its unit if a whole side is asked, that unit's skills, and then the targets or cell of the one that is picked. */
export class SkillBar {
  element = h("div", "stack");
  /** @type {Option | null} */
  #picked = null;
  /** @type {string[]} */
  #targets = [];
  /** @type {InputForm | null} */
  #form = null;
  #clicks = new AbortController();

  /**
   * @param {Choice} choice
   * @param {Stage} stage
   * @param {(answer: object) => void} send
   * @param {ForecastPanel} forecast
   * @param {string} [last] The unit that gave the last command. It stays chosen while it has options.
   */
  constructor(choice, stage, send, forecast, last) {
    this.forecast = forecast;
    this.choice = choice;
    this.units = [...new Set(choice.options.flatMap(({ unit }) => unit ?? []))];
    this.unit = last && this.units.includes(last) ? last : choice.unit;
    this.stage = stage;
    this.timeline = stage.timeline;
    this.send = (/** @type {object} */ answer) => send({ unit: this.unit, ...answer });
    this.pick(this.hasOneOption ? choice.options[0] : null);
  }

  /** There is no skill to pick, only what the option asks for. */
  get hasOneOption() {
    return this.choice.kind === "replace" || this.choice.kind === "input";
  }

  /** @param {object} [aim] Its targets or its cell. */
  #use(aim) {
    this.send({ skill: this.#picked?.skill, card: this.#picked?.card, inputs: this.#form?.inputs, ...aim });
  }

  /**
   * The handlers that show an option's odds while a control has the pointer or the focus.
   * @param {Option} option
   * @param {string} [target]
   */
  #withOdds({ skill, card, usable, inputs }, target) {
    // Its inputs have no values until it is picked.
    if (!usable || skill === null || (inputs && !target)) return {};
    const title = this.timeline.nameOf("skills", skill) + (target ? ` on ${target}` : "");
    const targets = target && [...new Set([...this.#targets, target])];
    const show = () => this.forecast.show(title, { unit: this.unit, skill, card, targets, inputs: target && this.#form?.inputs });
    return { onpointerenter: show, onfocus: show };
  }

  /** Those of the chosen unit. Any unit can let a cut-in pass. */
  get options() {
    return this.choice.options.filter(({ unit = this.unit, skill }) => unit === this.unit || (skill === null && this.choice.kind === "cut_in"));
  }

  /** @param {string} unit */
  #choose(unit) {
    this.unit = unit;
    this.pick(null);
  }

  /** Takes its offers off the stage. */
  withdraw() {
    this.#clicks.abort();
    this.stage.grid?.offer([], () => {});
    for (const card of this.stage.cards.values()) card.element.classList.remove("targetable");
  }

  /** @param {Option | null} option */
  pick(option) {
    this.#picked = option;
    this.#targets = [];
    this.#form = option?.inputs ? new InputForm(option.inputs, this.timeline) : null;
    if (option && !this.#form && !isAimed(option) && !this.hasOneOption) return this.#use();
    this.#draw();
  }

  /** @param {string} id */
  #target(id) {
    this.#targets = this.#targets.includes(id) ? this.#targets.filter((other) => other !== id) : [...this.#targets, id];
    if (this.#targets.length >= (this.#picked?.count ?? 1)) this.#use({ targets: this.#targets });
    else this.#draw();
  }

  #draw() {
    const { unit, units, options } = this;
    const { kind, side } = this.choice;
    const hadFocus = this.element.contains(document.activeElement);
    this.withdraw();
    this.stage.grid?.offer([], () => {}, units.filter((id) => id !== unit), (id) => this.#choose(id));
    fill(this.element,
      h("h2", "name", sideMark(side), h("span", "", unit, PROMPTS[kind], this.#occasion())),
      units.length > 1 && h("div", { class: "row tight", role: "group", "aria-label": "Units" },
        units.map((id) => h("button", { class: "small", "aria-pressed": `${id === unit}`, onclick: () => this.#choose(id) }, id))),
      !this.hasOneOption && h("div", { class: "skill-bar", role: "group", "aria-label": "Skills" }, options.map((option, index) => this.#button(option, index))),
      this.#form?.element,
      this.#picked && (this.#form && !isAimed(this.#picked)
        ? h("div", "aiming row", h("button", { class: "primary", onclick: () => this.#use() }, "Confirm"))
        : this.#aiming(this.#picked)),
      !this.hasOneOption && this.forecast.element);
    if (hadFocus) /** @type {HTMLElement | null} */ (this.element.querySelector(".aiming button, .skill"))?.focus();
  }

  #occasion() {
    const { skill, buff, next } = this.choice;
    if (skill ?? buff) return ` for ${skill ? this.timeline.nameOf("skills", skill) : this.timeline.nameOf("buffs", buff ?? "")}`;
    return next === undefined ? "" : ` before ${next === null ? "the round ends" : `${next} acts`}`;
  }

  /** @param {Option} option */
  #costOf({ skill, cost: own }) {
    return Object.entries(own ?? valueAt(this.timeline.scene.ruleset, ["skills", skill ?? "", "cost"]) ?? {})
      .map(([resource, cost]) => `${typeof cost === "number" ? `${cost} ` : ""}${resource === "hp" ? "HP" : this.timeline.nameOf("resources", resource)}`)
      .join(", ");
  }

  /** @param {Option} option */
  #noteOn(option) {
    const { skill, card, reason, cooldown = 0, charges } = option;
    if (reason === "cooldown") return `Cooldown: ${count(cooldown, "turn")} left`;
    if (reason === "cost") return `Needs ${this.#costOf(option)}`;
    if (reason !== null) return [REASONS[reason] ?? words(reason), cooldown > 0 && `cooldown ${cooldown}`].filter(Boolean).join(" · ");
    if (skill === null) return "";
    const wait = valueAt(this.timeline.scene.ruleset, ["skills", skill, "cooldown"]);
    return [card === undefined ? "Ready" : "Card", this.#costOf(option), typeof wait === "number" && wait > 0 && `cooldown ${wait}`, charges !== undefined && count(charges, "charge")].filter(Boolean).join(" · ");
  }

  /**
   * @param {Option} option
   * @param {number} index
   */
  #button(option, index) {
    const { skill, usable, cells } = option;
    const idle = this.choice.kind === "cut_in" ? "Let it pass" : cells ? "Move or wait" : this.units.length > 1 ? "Wait" : "End the turn";
    return h("button", {
      class: "skill",
      "aria-disabled": !usable && "true",
      "aria-pressed": `${option === this.#picked}`,
      title: skill !== null && this.timeline.descriptionOf("skills", skill),
      onclick: () => usable && this.pick(option),
      ...this.#withOdds(option),
    }, index < 9 && h("kbd", { "aria-hidden": "true" }, index + 1), h("b", "clip", skill === null ? idle : this.timeline.nameOf("skills", skill)), h("small", "", this.#noteOn(option)));
  }

  /** @param {Option} option */
  #aiming(option) {
    const { skill, targets, cells = [], count: most } = option;
    const { signal } = (this.#clicks = new AbortController());
    this.stage.grid?.offer(cells, (cell) => this.#use({ cell }), cells.length > 0 ? [] : targets, (id) => this.#target(id));
    for (const id of targets) {
      const card = this.stage.cards.get(id)?.element;
      card?.classList.add("targetable");
      /** @param {Event} event */
      const aim = (event) => {
        // The bars on the card would explain themselves.
        event.stopPropagation();
        this.#target(id);
      };
      card?.addEventListener("click", aim, { capture: true, signal });
      card?.addEventListener("pointerenter", () => this.#withOdds(option, id).onpointerenter?.(), { signal });
    }
    const asked = [cells.length > 0 && "a marked cell", targets.length > 0 && (most > 1 ? `up to ${most} targets` : "a target")];
    const rest = this.#targets.length > 0 ? "Only these" : skill === null && targets.length === 0 ? "Wait here" : targets.length > 0 && "Let it choose";
    return h("div", { class: "aiming row", role: "group", "aria-label": "Targets" },
      h("span", "muted", `Choose ${asked.filter(Boolean).join(" or ")}:`),
      targets.map((id) => h("button", { "aria-pressed": `${this.#targets.includes(id)}`, onclick: () => this.#target(id), ...this.#withOdds(option, id) }, sideMark(this.timeline.sides.get(id) ?? "enemy"), id)),
      rest && h("button", { onclick: () => this.#use({ targets: this.#targets.length > 0 ? this.#targets : undefined }) }, rest));
  }
}
