// The ruleset's JSON Schema, as the service's OpenAPI document has it.
import { api } from "../lib/api.js";
import { isObject, pathOf, valueAt } from "../lib/json.js";

/**
 * @typedef {{$ref?: string, type?: string, description?: string, enum?: string[], minimum?: number, minItems?: number,
 *   properties?: Record<string, Schema>, required?: string[], additionalProperties?: Schema | false, items?: Schema,
 *   anyOf?: Schema[], allOf?: {if: {properties: Record<string, {const: string}>}, then: Schema}[]}} Schema
 */

const MAIN_SECTIONS = ["skills", "buffs", "templates", "items"];

/** @type {unknown} */
let openapi = null;

/** @returns {Promise<Schema>} */
export async function rulesetSchema() {
  openapi ??= await api.get("openapi.json");
  return valueAt(openapi, ["components", "schemas", "ruleset"]);
}

/**
 * Follows references. A description beside one wins. It leaves out what only serialisers write: null for an optional
 * key, and a number for an id.
 * @param {Schema} schema
 * @returns {Schema}
 */
export function resolved({ $ref, ...own }) {
  const { anyOf: [usual, other] = [], ...beside } = own;
  if (other?.type === "null") return { ...resolved(usual), ...beside };
  if (Array.isArray(own.type)) return { ...own, type: own.type[0] };
  return $ref ? { ...resolved(valueAt(openapi, pathOf($ref))), ...own } : own;
}

/**
 * The parts of a ruleset that are objects, the most used first.
 * @param {Record<string, Schema>} properties
 */
export const sectionsOf = (properties) =>
  [...new Set([...MAIN_SECTIONS, ...Object.keys(properties).filter((key) => resolved(properties[key]).type === "object")])];

/**
 * The forms that a value may take.
 * @param {Schema} schema
 * @returns {Schema[]}
 */
export const formsOf = (schema) => resolved(schema).anyOf?.flatMap(formsOf) ?? [resolved(schema)];

/** @param {Schema} form */
export const isCompound = ({ type }) => type === "object" || type === "array";

/**
 * An action has the keys of its kind.
 * @param {Schema} form
 * @param {unknown} value
 * @returns {Schema}
 */
export function variantOf(form, value) {
  const fitting = form.allOf?.find((each) => Object.entries(each.if.properties).every(([key, wanted]) => valueAt(value, [key]) === wanted.const));
  if (!fitting) return form;
  const variant = resolved(fitting.then);
  return { ...variant, properties: { ...variant.properties, ...form.properties } };
}

/**
 * What a new value starts as.
 * @param {Schema} schema
 * @returns {unknown}
 */
export function blankOf(schema) {
  const [form] = formsOf(schema);
  if (form.enum) return form.enum[0];
  if (form.type === "object") return withRequired(form, {});
  if (form.type === "array") return Array.from({ length: form.minItems ?? 1 }, () => blankOf(form.items ?? {}));
  if (form.type === "boolean") return true;
  return form.type === "integer" || form.type === "number" ? Math.max(form.minimum ?? 1, 1) : "";
}

/**
 * Gives an object the keys that its kind needs, and drops those that its kind lacks.
 * @param {Schema} form
 * @param {Record<string, unknown>} value
 */
export function withRequired(form, value) {
  /** @param {Schema} schema */
  const complete = ({ required = [], properties = {} }) => {
    for (const key of required) value[key] ??= blankOf(properties[key]);
  };
  complete(form);
  const variant = variantOf(form, value);
  complete(variant);
  return Object.fromEntries(Object.entries(value).filter(([key]) => valueAt(variant.properties, [key])));
}

/**
 * The form of object or list that a value has, if it has one.
 * @param {Schema[]} forms
 * @param {unknown} value
 */
export const compoundFor = (forms, value) =>
  forms.find(({ type }) => (type === "array" && Array.isArray(value)) || (type === "object" && isObject(value)));
