// Carries a value over when its form changes.
import { isObject, keysOf, valueAt } from "../lib/json.js";
import { blankOf, withRequired } from "./schema.js";
/** @import {Schema} from "./schema.js" */

/**
 * The key of an object under which its short form goes, such as a selector's `from`.
 * @param {Schema} form
 */
const mainKeyOf = ({ required = [], properties = {} }) => ["by", "id"].find((key) => key in properties && !required.includes("from")) ?? required[0];

/**
 * The long form that means the same as a short one.
 * @param {Schema} form
 * @param {unknown} value
 */
export function longFormOf(form, value) {
  if (form.type === "array") return [value];
  const key = mainKeyOf(form);
  return key ? withRequired(form, { [key]: value }) : blankOf(form);
}

/**
 * The short form of a value, and what that leaves out.
 * @param {Schema} form The value's own.
 * @param {Schema} short
 * @param {any} value
 */
export function shortFormOf(form, short, value) {
  const key = Array.isArray(value) ? 0 : mainKeyOf(form);
  const main = key === undefined ? undefined : valueAt(value, [key]);
  const fits = main !== undefined && !isObject(main) && !Array.isArray(main);
  const usual = blankOf(form);
  const all = Array.isArray(value) ? value.map((_, at) => at) : keysOf(value).filter((each) => each === key || value[each] !== valueAt(usual, [each]));
  return { value: fits ? main : blankOf(short), lost: all.filter((each) => !fits || each !== key).map((each) => (typeof each === "number" ? `item ${each + 1}` : each)) };
}
