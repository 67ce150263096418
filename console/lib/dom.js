// Every element is made here. A string child is always a text node, so nobody's text can become markup.

/** @typedef {Node | string | number | null | undefined | false} Leaf */
/** @typedef {Leaf | (Leaf | (Leaf | Leaf[])[])[]} Child */
/** @typedef {string | Record<string, unknown>} Props Class names; or attributes, `onevent` listeners and `--variables`. */

/** @param {Child[]} children */
const nodesOf = (children) =>
  children.flat(3).flatMap((child) => (child || child === 0 ? [child instanceof Node ? child : String(child)] : []));

const CONTROLS = "a[href], button, input, select, summary, [tabindex]";

/** @param {Element} control What it is called, less the figures that a redraw changes. */
const nameOf = (control) => `${control.tagName} ${control.getAttribute("aria-label") ?? control.textContent?.replace(/\d/g, "")}`;

/**
 * Replaces what an element holds. If the keyboard was in it, it moves to the new control of the same name.
 * @param {Element} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  const { activeElement } = document;
  const focused = activeElement !== element && element.contains(activeElement) ? activeElement : null;
  const place = focused ? [...element.querySelectorAll(CONTROLS)].indexOf(focused) : -1;
  const fragment = new DocumentFragment();
  for (const node of nodesOf(children)) fragment.append(node);
  element.replaceChildren(fragment);
  if (!focused) return;
  const controls = /** @type {HTMLElement[]} */ ([...element.querySelectorAll(CONTROLS)]);
  const namesakes = controls.filter((control) => nameOf(control) === nameOf(focused));
  (namesakes.includes(controls[place]) ? controls[place] : namesakes[0])?.focus({ preventScroll: true });
}

/**
 * @template {HTMLElement | SVGElement} E
 * @param {E} element
 * @param {Props} props
 * @param {Child[]} children
 */
function build(element, props, children) {
  for (const [key, value] of Object.entries(typeof props === "string" ? { class: props || null } : props)) {
    if (value === null || value === undefined || value === false) continue;
    if (key.startsWith("on")) element.addEventListener(key.slice(2), /** @type {EventListener} */ (value));
    else if (key.startsWith("--")) element.style.setProperty(key, String(value));
    else element.setAttribute(key, value === true ? "" : String(value));
  }
  fill(element, ...children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Props} [props]
 * @param {Child[]} children
 */
export const h = (tag, props = "", ...children) => build(document.createElement(tag), props, children);

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Props} [props]
 * @param {Child[]} children
 */
export const svg = (tag, props = "", ...children) =>
  build(document.createElementNS("http://www.w3.org/2000/svg", tag), props, children);

/**
 * Calls `draw` with an element's width whenever that changes.
 * @param {Element} element
 * @param {(width: number) => void} draw
 */
export function onWidth(element, draw) {
  let drawn = 0;
  new ResizeObserver(() => {
    const width = element.clientWidth;
    if (width === drawn || width === 0) return;
    drawn = width;
    // Drawing changes the height, which must not happen while sizes are being reported.
    requestAnimationFrame(() => draw(width));
  }).observe(element);
}

/**
 * Whether a key press is free for a page's shortcuts.
 * @param {KeyboardEvent} event
 */
export function isShortcut(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || !(event.target instanceof Element)) return false;
  if (event.key === " " && event.target.closest("button:not(.log-row), summary, [role=button]")) return false;
  return !event.target.closest("input:not([type=range]), select, textarea, dialog");
}

/**
 * A link that saves a text as a file.
 * @param {string} name
 * @param {string} text
 * @param {AbortSignal} signal
 */
export function downloadLink(name, text, signal) {
  const href = URL.createObjectURL(new Blob([text]));
  signal.addEventListener("abort", () => URL.revokeObjectURL(href));
  return h("a", { class: "button small", href, download: name }, name);
}
