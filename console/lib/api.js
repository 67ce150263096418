import { answers, askForKey, savedKey } from "./key.js";
import { parseExactly } from "./json.js";
/** @import {Fault} from "./types.js" */

/** A refusal by the service, or with `status` 0 no answer at all. */
export class ApiError extends Error {
  /**
   * @param {number} status
   * @param {{detail?: string, errors?: Fault[]}} problem
   * @param {string | null} [challenge] Its `WWW-Authenticate`, which a 403 for a foreign host or origin lacks.
   */
  constructor(status, { detail, errors = [] }, challenge = null) {
    super(detail ?? `the service answered with status ${status}`);
    this.status = status;
    this.faults = errors;
    this.needsKey = challenge?.startsWith("Bearer") ?? false;
  }
}

/** @typedef {URLSearchParams | Record<string, string | number | boolean | null | undefined>} Query */

/** @param {Query} query Empty values are left out. */
export function queryText(query) {
  const pairs = query instanceof URLSearchParams ? [...query] : Object.entries(query);
  const given = pairs.filter(([, value]) => (value ?? "") !== "").map(([key, value]) => [key, `${value}`]);
  return given.length > 0 ? `?${new URLSearchParams(given)}`.replaceAll("+", "%20") : "";
}

/**
 * A template tag that percent-encodes its values.
 * @param {TemplateStringsArray} parts
 * @param {(string | number)[]} values
 */
export const path = (parts, ...values) => String.raw({ raw: parts }, ...values.map(encodeURIComponent));

/**
 * @typedef {{query?: Query, body?: unknown, headers?: Record<string, string>, signal?: AbortSignal, isUnasked?: boolean, isExact?: boolean}} Options
 *   `isUnasked`: the console makes the call by itself, so a refusal must not interrupt with a dialog.
 *   `isExact`: the answer will be sent back, so its long numbers stay as written. They are then no good for arithmetic.
 */

/**
 * @param {string} method
 * @param {string} route Relative to the page, so that the console also works under a proxy's prefix.
 * @param {Options} options
 * @returns {Promise<any>}
 */
async function call(method, route, options) {
  const { query = {}, body, signal } = options;
  const [key, answersBefore] = [savedKey(), answers];
  const headers = new Headers(options.headers);
  if (key) headers.set("Authorization", `Bearer ${key}`);
  if (body !== undefined) headers.set("Content-Type", "application/json");
  /** @returns {never} */
  const unanswered = () => {
    signal?.throwIfAborted();
    throw new ApiError(0, { detail: "the service did not answer" });
  };
  const request = { method, headers, signal, body: JSON.stringify(body), cache: /** @type {const} */ ("no-store") };
  if (method !== "GET") dispatchEvent(new Event("riposte:write"));
  const response = await fetch(route + queryText(query), request).catch(unanswered);
  const text = await response.text().catch(unanswered);
  if (response.ok) return options.isExact ? parseExactly(text) : JSON.parse(text);
  // A proxy's own error page is not JSON.
  const problem = response.headers.get("Content-Type")?.includes("json") ? JSON.parse(text) : {};
  const error = new ApiError(response.status, problem, response.headers.get("WWW-Authenticate"));
  if (!error.needsKey || options.isUnasked) throw error;
  const hasNewKey = savedKey() !== key || (answers === answersBefore && (await askForKey(key === null ? null : error.message)));
  if (!hasNewKey) throw error;
  return call(method, route, options);
}

/** @type {Record<"get" | "post" | "put", (route: string, options?: Options) => Promise<any>>} */
export const api = {
  get: (route, options = {}) => call("GET", route, options),
  post: (route, options = {}) => call("POST", route, options),
  put: (route, options = {}) => call("PUT", route, options),
};

/**
 * Every item of a list that is expected to be short.
 * @param {string} route
 * @param {AbortSignal} signal
 */
export async function allItems(route, signal) {
  const items = [];
  for (let cursor = ""; cursor !== null; ) {
    const page = await api.get(route, { query: { limit: 500, cursor }, signal });
    items.push(...page.items);
    cursor = page.next;
  }
  return items;
}
