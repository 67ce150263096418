// The search filters, which choose battles for the list, the statistics and a patch's impact alike.
import { h } from "../lib/dom.js";
import { field, select } from "../lib/widgets.js";
import { withIds } from "./names.js";
/** @import {Child} from "../lib/dom.js" */

/** @type {Record<string, {label: string, hint?: string, options?: [string, string][], repeats?: true, isTime?: true}>} */
const FILTERS = {
  participant: { label: "Participant", hint: "Player or stage id", repeats: true },
  result: { label: "Result for them", options: [["won", "Won"], ["lost", "Lost"], ["drew", "Drew"]] },
  ruleset: { label: "Ruleset", hint: "name or name@3" },
  outcome: { label: "Outcome", options: [["party", "Party won"], ["enemy", "Enemy won"], ["draw", "Draw"]] },
  status: { label: "Status", options: [["finished", "Finished"], ["waiting", "Waiting"], ["issued", "Issued"]] },
  arena: { label: "Arena" },
  template: { label: "Template", hint: "Its id or name", repeats: true },
  skill: { label: "Skill", hint: "Its id or name", repeats: true },
  tag: { label: "Tag", hint: "key:value", repeats: true },
  since: { label: "Since", isTime: true },
  until: { label: "Until", isTime: true },
};
const COMMON = ["participant", "result", "ruleset", "outcome"];

/** @param {URLSearchParams} query */
export const filtersIn = (query) => new URLSearchParams([...query].filter(([key, value]) => Object.hasOwn(FILTERS, key) && value));

/** @param {string} time An address holds UTC, so that it means the same to whoever opens it. */
function localTime(time) {
  const at = new Date(time);
  return Number.isNaN(at.getTime()) ? "" : new Date(at.getTime() - at.getTimezoneOffset() * 60_000).toISOString().slice(0, 19);
}

/**
 * @param {string} name
 * @param {URLSearchParams} query
 */
function controlsFor(name, query) {
  const { label, hint, options, repeats, isTime } = FILTERS[name];
  const value = query.get(name) ?? "";
  if (options) return field(label, select([["", "Any"], ...options], value, { name }));
  if (isTime) return field(label, h("input", { name, type: "datetime-local", step: 1, value: localTime(value) }));
  // One that may repeat always has room for another value.
  return (repeats ? [...query.getAll(name), ""] : [value]).map((each, index) =>
    field(index > 0 ? `And ${name}` : label, h("input", { name, value: each, placeholder: hint, autocapitalize: "off" })));
}

/**
 * @param {URLSearchParams} query
 * @param {{submit: Child, before?: Child, onSubmit: (values: URLSearchParams) => unknown}} parts `before` holds a view's own controls.
 */
export function filterForm(query, { submit, before, onSubmit }) {
  let isSubmitting = false;
  const rest = Object.keys(FILTERS).filter((name) => !COMMON.includes(name));
  /** @param {Event} event */
  const onsubmit = async (event) => {
    event.preventDefault();
    if (isSubmitting) return;
    isSubmitting = true;
    const typed = [...new FormData(form)].map(([key, value]) => [key, `${value}`.trim()]).filter(([, value]) => value);
    const values = new URLSearchParams(typed.map(([key, value]) => [key, FILTERS[key]?.isTime ? new Date(value).toISOString() : value]));
    form.setAttribute("aria-busy", "true");
    const filters = await withIds(values);
    form.removeAttribute("aria-busy");
    await onSubmit(filters);
    isSubmitting = false;
  };
  const form = h("form", { class: "card filters", onsubmit },
    h("div", "fields", before, COMMON.map((name) => controlsFor(name, query)), h("div", "row", submit)),
    h("details", { open: rest.some((name) => query.has(name)) },
      h("summary", "", "More filters"),
      h("div", "fields", rest.map((name) => controlsFor(name, query)))));
  return form;
}
