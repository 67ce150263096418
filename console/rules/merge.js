import { changesBetween, copyOf, isObject, keysOf, pointerOf, valueAt } from "../lib/json.js";
/** @import {Path} from "../lib/json.js" */

/** @typedef {{path: Path, base: unknown, mine: unknown, theirs: unknown}} Clash `undefined` is a value that is not there. */

/** @type {(one: unknown, other: unknown) => boolean} */
const isSame = (one, other) => changesBetween(one, other).length === 0;

/**
 * Whether a list's items are still those of `base`, each in its place, however they have been edited.
 * @param {unknown} list
 * @param {unknown[]} base
 * @returns {list is unknown[]}
 */
const isInPlace = (list, base) =>
  Array.isArray(list) && list.length === base.length && list.every((item, at) => isSame(item, base[at]) || !base.some((old) => isSame(item, old)));

/**
 * Makes both sets of edits, field by field. Where they differ about one value, `takesMine` says by its pointer which stands.
 * @param {Omit<Clash, "path">} versions
 * @param {Map<string, boolean>} takesMine
 */
export function merged(versions, takesMine) {
  /** @type {Clash[]} */
  const clashes = [];
  /**
   * @param {Path} path
   * @returns {unknown}
   */
  function merge(path) {
    const [base, mine, theirs] = [versions.base, versions.mine, versions.theirs].map((root) => valueAt(root, path));
    if (isSame(base, mine) || isSame(mine, theirs)) return theirs;
    if (isSame(base, theirs)) return mine;
    // Two new entries of one id are not edits of each other, but two new sections are.
    if (isObject(mine) && isObject(theirs) && (isObject(base) || (base === undefined && path.length !== 2))) {
      const entries = [...new Set([...keysOf(theirs), ...keysOf(mine)])].map((key) => [key, merge([...path, key])]);
      return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
    }
    if (Array.isArray(base) && isInPlace(mine, base) && isInPlace(theirs, base)) return base.map((_, at) => merge([...path, at]));
    clashes.push({ path, base, mine, theirs });
    return takesMine.get(pointerOf(path)) ? mine : theirs;
  }
  return { rules: /** @type {Record<string, any>} */ (copyOf(merge([]))), clashes };
}
