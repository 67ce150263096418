// Lets Back return to a list as it was left: its filters, the pages that were loaded, and the place on them.

/** @typedef {{view: Element, address: string, top: number, leaving: AbortController}} KeptView */

const LISTS = /^(battles|rules|audit|arenas.*|balance(\/(matchups|impacts))?)$/;
const MOST_KEPT = 8;

/** @type {Map<string, KeptView>} By address, the oldest first. */
const kept = new Map();
/** @type {Map<string, string>} The last address of each list, with its filters. */
const lastAddresses = new Map();
let isGoingUp = false;

/** @param {string} address */
export const routeOf = (address) => address.split("?")[0].replace(/^#?\/?|\/$/g, "") || "battles";

/** @param {string} address */
function drop(address) {
  kept.get(address)?.leaving.abort();
  kept.delete(address);
}

/** @param {KeptView} left The view that is being left. */
export function leave(left) {
  const route = routeOf(left.address);
  if (!LISTS.test(route)) return left.leaving.abort();
  lastAddresses.set(route, left.address);
  drop(left.address);
  kept.set(left.address, left);
  if (kept.size > MOST_KEPT) drop([...kept.keys()][0]);
}

/** The present address's view as it was left, if the user has come back to it. A link to it always loads it afresh. */
export function viewLeftHere() {
  const hasComeBack = isGoingUp || history.state?.isSeen === true;
  isGoingUp = false;
  history.replaceState({ isSeen: true }, "");
  const found = hasComeBack ? kept.get(location.hash) : undefined;
  if (found) kept.delete(location.hash);
  return found;
}

// A list that was kept might not show what has been written since.
addEventListener("riposte:write", () => [...kept.keys()].forEach(drop));

addEventListener("click", ({ target }) => {
  if (!(target instanceof HTMLAnchorElement) || !target.matches(".crumb")) return;
  target.hash = lastAddresses.get(routeOf(target.hash)) ?? target.hash;
  isGoingUp = true;
});
