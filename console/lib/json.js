// JSON values and pointers. Ids are the designers' own, so `constructor` and `__proto__` are keys like any other.

/** @typedef {(string | number)[]} Path */

const { rawJSON, isRawJSON } = /** @type {{rawJSON?: (text: string) => object, isRawJSON?: (value: unknown) => boolean}} */ (
  /** @type {unknown} */ (JSON)
);

/**
 * Keeps a number that a double would alter as it was written, so that an edit elsewhere leaves it alone.
 * @param {string} text
 */
export function parseExactly(text) {
  /** @type {(key: string, value: unknown, context?: {source: string}) => unknown} */
  const keep = (_key, value, context) =>
    typeof value === "number" && context && context.source.length > 15 && `${value}` !== context.source
      ? rawJSON?.(context.source)
      : value;
  return JSON.parse(text, /[\d.]{16}/.test(text) ? keep : undefined);
}

/**
 * @template T
 * @param {T} value
 * @returns {T}
 */
export const copyOf = (value) => parseExactly(JSON.stringify(value));

/**
 * @param {unknown} value
 * @returns {value is Record<string, any>}
 */
export const isObject = (value) =>
  typeof value === "object" && value !== null && !Array.isArray(value) && !isRawJSON?.(value);

/** @param {unknown} value */
export const keysOf = (value) => (isObject(value) ? Object.keys(value) : []);

/**
 * @param {any} root
 * @param {Path} path
 */
export const valueAt = (root, path) =>
  path.reduce((value, key) => (value && typeof value === "object" && Object.hasOwn(value, key) ? value[key] : undefined), root);

/**
 * Makes the objects on the way. `undefined` removes.
 * @param {any} root
 * @param {Path} path
 * @param {unknown} value
 */
export function setAt(root, path, value) {
  const [parentPath, key] = [path.slice(0, -1), path[path.length - 1]];
  if (!(valueAt(root, parentPath) instanceof Object)) setAt(root, parentPath, {});
  const parent = valueAt(root, parentPath);
  if (value !== undefined) Object.defineProperty(parent, key, { value, enumerable: true, writable: true, configurable: true });
  else if (Array.isArray(parent)) parent.splice(Number(key), 1);
  else delete parent[key];
}

/** @param {Path} path */
export const pointerOf = (path) => path.map((key) => `/${`${key}`.replaceAll("~", "~0").replaceAll("/", "~1")}`).join("");

/** @param {string} pointer */
export const pathOf = (pointer) => pointer.split("/").slice(1).map((key) => key.replaceAll("~1", "/").replaceAll("~0", "~"));

/**
 * @param {string} pointer
 * @param {string} parent
 */
export const isWithin = (pointer, parent) => `${pointer}/`.startsWith(`${parent}/`);

/**
 * What a map holds for a pointer, or else for its nearest parent.
 * @template T
 * @param {Map<string, T>} places
 * @param {string} pointer
 */
export function nearest(places, pointer) {
  while (pointer && !places.has(pointer)) pointer = pointer.slice(0, pointer.lastIndexOf("/"));
  return places.get(pointer);
}

/** @typedef {{path: Path, before: unknown, after: unknown}} Change */

/**
 * The smallest values that differ, whatever the order of keys.
 * @param {unknown} before
 * @param {unknown} after
 * @param {Path} [path]
 * @returns {Change[]}
 */
export function changesBetween(before, after, path = []) {
  /** @param {Path} keys */
  const inside = (keys) => keys.flatMap((key) => changesBetween(valueAt(before, [key]), valueAt(after, [key]), [...path, key]));
  if (isObject(before) && isObject(after)) return inside([...new Set([...keysOf(before), ...keysOf(after)])]);
  if (Array.isArray(before) && Array.isArray(after)) {
    const changes = inside([...(before.length > after.length ? before : after).keys()]);
    // After an insertion the items no longer pair up, so the list has changed as a whole.
    const paired = Math.min(before.length, after.length);
    if (before.length === after.length || changes.every((change) => Number(change.path[path.length]) >= paired)) return changes;
  }
  return JSON.stringify(before) === JSON.stringify(after) ? [] : [{ path, before, after }];
}
