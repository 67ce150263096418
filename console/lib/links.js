// The console's own addresses. All that a view shows follows from the part after the `#`.
import { path, queryText } from "./api.js";
/** @import {Query} from "./api.js" */

/**
 * @param {(string | number)[]} segments
 * @param {Query} [query]
 */
export const link = (segments, query = {}) => `#${segments.map((segment) => path`/${segment}`).join("")}${queryText(query)}`;

/** @param {string} address */
export function go(address) {
  if (address === location.hash) reload();
  else location.hash = address;
}

export const reload = () => dispatchEvent(new HashChangeEvent("hashchange"));

/**
 * Notes a change within a view in its address, without drawing it anew.
 * @param {Record<string, string | number | null>} changes
 */
export function remember(changes) {
  const [route, query] = location.hash.split(/\?(.*)/);
  history.replaceState(history.state, "", route + queryText({ ...Object.fromEntries(new URLSearchParams(query)), ...changes }));
}
