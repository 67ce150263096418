// The API key. It lasts as long as the tab, and is sent only in a header.
import { fill, h } from "./dom.js";

const ITEM = "riposte.key";

export const savedKey = () => sessionStorage.getItem(ITEM);

export const forgetButton = h("button", { class: "quiet", hidden: !savedKey(), onclick: forgetKey }, "Forget key");

function forgetKey() {
  sessionStorage.removeItem(ITEM);
  // Nothing that the key fetched stays on the screen.
  location.reload();
}

/** @type {Promise<boolean> | null} */
let asking = null;

/** How many times the dialog has closed. A call that was sent before an answer takes that answer. */
export let answers = 0;

/**
 * Says whether one was given. Calls that are refused together share one dialog.
 * @param {string | null} refusal Why the present key will not do.
 */
export function askForKey(refusal) {
  return (asking ??= new Promise((resolve) => {
    const input = h("input", {
      type: "password",
      required: true,
      autocomplete: "off",
      pattern: "\\s*[!-~]+\\s*",
      title: "A key has only plain letters, digits and signs, and no spaces.",
    });
    /** @param {Event} event */
    const onsubmit = async (event) => {
      event.preventDefault();
      const key = input.value.trim();
      // A mistyped key must not take the place of one that works.
      const tried = await fetch("v1/rulesets?limit=1", { headers: { Authorization: `Bearer ${key}` }, cache: "no-store" }).catch(() => null);
      if (tried?.status === 401) return refuse((await tried.json().catch(() => null))?.detail ?? "that key was refused");
      sessionStorage.setItem(ITEM, key);
      forgetButton.hidden = false;
      dialog.close("given");
    };
    const trouble = h("div");
    /** @param {string} reason */
    const refuse = (reason) => fill(trouble, h("div", { class: "notice bad", role: "alert" }, h("p", "detail", reason, ".")));
    if (refusal) refuse(refusal);
    const onclose = () => {
      dialog.remove();
      asking = null;
      answers++;
      resolve(dialog.returnValue === "given");
    };
    const dialog = h("dialog", { "aria-label": "API key", onclose },
      h("form", { class: "stack", onsubmit },
        h("h2", "", "Enter an API key"),
        trouble,
        h("p", "muted", "Whoever runs the service makes one with ", h("code", "", "riposte keys create"), ". It is kept until you close this tab."),
        h("label", "field", h("span", "", "Key"), input),
        h("div", "row end",
          h("button", { type: "button", onclick: () => dialog.close() }, "Cancel"),
          h("button", "primary", "Use this key"))));
    document.body.append(dialog);
    dialog.showModal();
  }));
}
