// Loading, empty and error states.
import { ApiError } from "./api.js";
import { fill, h } from "./dom.js";
import { askForKey } from "./key.js";
import { reload } from "./links.js";
/** @import {Child} from "./dom.js" */

const FLICKER = 250;

/** @type {WeakMap<Element, number>} */
const latestLoads = new WeakMap();

/** @param {Element} place If it holds an error, that is brought into sight. */
export const showAlert = (place) => place.querySelector("[role=alert]")?.scrollIntoView({ block: "nearest" });

export const loading = (text = "Loading…") => h("p", { class: "state loading", role: "status" }, text);

/**
 * @param {string} title
 * @param {Child} advice
 * @param {Child[]} actions
 */
export const empty = (title, advice, ...actions) =>
  h("div", "state", h("h2", "", title), h("p", "muted", advice), actions.length > 0 && h("div", "row", ...actions));

const KEY_ADVICE = ["An API key is needed", "Looking needs a key with the scope read, playing needs play, and changing rules needs admin."];

/** @type {Record<number, [string, string]>} */
const ADVICE = {
  0: ["The service can't be reached", "Check that it is running and that you are online, then try again."],
  403: ["That is not allowed", "Ask whoever runs the service."],
  404: ["Not found", "Check the link. What it names may have been removed, or may be on another service."],
  409: ["That can't be done now", "Reload to see how things stand."],
  413: ["That is too large", "Send less, or start the service with a larger --max-body."],
  422: ["That was not accepted", "Mend it, and try again."],
  429: ["The service is busy", "Wait a moment, then try again."],
  503: ["The service is busy", "Wait a moment, then try again."],
};

/**
 * @param {unknown} error
 * @param {() => unknown} [retry]
 */
export function failure(error, retry) {
  if (error instanceof DOMException && error.name === "AbortError") return null;
  if (!(error instanceof ApiError)) {
    console.error(error);
    return h("div", { class: "notice bad", role: "alert" }, h("strong", "", "The console has failed"), h("p", "", `${error}. Reload the page.`));
  }
  const [title, advice] = (error.needsKey ? KEY_ADVICE : ADVICE[error.status]) ?? ["The service has failed", "Try again. If it goes on, the service's log has the cause."];
  const lines = error.faults.map(({ file, sheet, cell, pointer, detail }) => {
    const place = [file, sheet, cell].filter(Boolean).join(" · ") || pointer;
    return h("li", "", place && [h("code", "", place), " "], detail);
  });
  const changeKey = async () => (await askForKey(null)) && (retry ?? reload)();
  return h("div", { class: "notice bad", role: "alert" },
    h("strong", "", title),
    lines.length > 0 ? h("ul", "", lines) : error.status > 0 && h("p", "detail", error.message),
    h("p", "", advice),
    error.needsKey
      ? h("button", { type: "button", onclick: changeKey }, "Enter a key")
      : retry && error.status !== 422 && error.status !== 404 && h("button", { type: "button", onclick: retry }, "Try again"));
}

/**
 * Fills an element with what `load` gives, and shows the wait or the failure there.
 * @template {Element} E
 * @param {E} place
 * @param {() => Promise<Child>} load
 * @param {string} [text]
 */
export function loadInto(place, load, text) {
  const wait = () => latestLoads.get(place) === timer && fill(place, loading(text));
  // What is there stays for a moment, so that a quick load does not flicker.
  const timer = setTimeout(wait, FLICKER);
  latestLoads.set(place, timer);
  place.setAttribute("aria-busy", "true");
  if (!place.hasChildNodes()) wait();
  load()
    .catch((error) => failure(error, () => loadInto(place, load, text)))
    .then((content) => {
      clearTimeout(timer);
      if (latestLoads.get(place) !== timer) return;
      place.removeAttribute("aria-busy");
      fill(place, content);
      showAlert(place);
    });
  return place;
}

/** @param {Element} place What is being loaded into it is dropped when it comes. */
export function stopLoading(place) {
  latestLoads.delete(place);
  place.removeAttribute("aria-busy");
}

/**
 * A button that ignores clicks while its work runs, and shows the result or the failure in `place`.
 * @param {Child} label
 * @param {Element} place
 * @param {() => Promise<Child | void>} work
 * @param {string} [kind]
 */
export function action(label, place, work, kind = "") {
  async function run() {
    if (button.hasAttribute("aria-busy")) return;
    // Not `disabled`, which would throw the keyboard off it.
    button.setAttribute("aria-busy", "true");
    fill(place, (await work().catch((error) => failure(error, run))) ?? null);
    showAlert(place);
    button.removeAttribute("aria-busy");
  }
  const button = h("button", { type: "button", class: `action ${kind}`, onclick: run }, label);
  return button;
}
