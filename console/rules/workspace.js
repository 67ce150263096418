// One ruleset: its draft, and the views that work on it.
import { ApiError } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { count, heading } from "../lib/format.js";
import { pathOf } from "../lib/json.js";
import { go, link, reload } from "../lib/links.js";
import { action, empty, failure } from "../lib/states.js";
import { badge, card, pageHead, tabs, time } from "../lib/widgets.js";
import { catchUpNotice } from "./catch_up.js";
import { diffTable } from "./diff.js";
import { downloadView } from "./download.js";
import { openDraft } from "./draft.js";
import { editorLink, editorView } from "./editor.js";
import { graphView } from "./graph.js";
import { warningList } from "./remarks.js";
import { trialView } from "./trial.js";
import { uploadView } from "./upload.js";
import { publishedView, versionsView } from "./versions.js";
/** @import {Child} from "../lib/dom.js" */
/** @import {Visit} from "../lib/types.js" */
/** @import {Draft} from "./draft.js" */

/** @param {Draft} draft */
async function publishView(draft) {
  const { name } = draft;
  if (draft.changes.length === 0) {
    return card(null, empty("There is nothing to publish", "The draft is the same as the version that it began from.", h("a", { class: "button", href: link(["rules", name]) }, "Edit the rules")));
  }
  await draft.check();
  const trouble = h("div");
  const publish = action(`Publish as version ${draft.latest.version + 1}`, trouble, async () => {
    try {
      go(link(["rules", name, "versions"], { to: await draft.publish() }));
    } catch (error) {
      if (!(error instanceof ApiError && error.status === 412)) throw error;
      reload();
    }
  }, "primary");
  publish.disabled = draft.faults.length > 0 || draft.isStale || draft.hasSlips;
  /** @param {import("./draft.js").Remark} remark */
  const lineOf = ({ pointer, detail }) => [h("a", { href: editorLink(name, pathOf(pointer)) }, pathOf(pointer).join(" › ") || "The ruleset"), " · ", detail];
  return card(null,
    h("header", "",
      h("div", "", h("h2", "", `${count(draft.changes.length, "change")} to publish`), h("p", "muted", "New battles that name this ruleset without a version use it at once.")),
      publish),
    trouble,
    h("ul", "remarks", draft.faults.map((fault) => h("li", "remark fault", lineOf(fault)))),
    warningList(draft.remarks.filter(({ kind }) => kind === "warning").map(lineOf)),
    diffTable(draft.changes, [`Version ${draft.base.version}`, "Draft"]));
}

/** @type {[string, string, (draft: Draft, query: URLSearchParams) => Promise<Child>][]} */
const VIEWS = [
  ["", "Edit", editorView],
  ["graph", "Links", graphView],
  ["import", "Import", uploadView],
  ["download", "Download", downloadView],
  ["try", "Try", trialView],
  ["publish", "Publish", publishView],
  ["versions", "Versions", versionsView],
];

const STEPS = /** @type {const} */ (["undo", "redo"]);

/** @param {Draft} draft */
function statusOf(draft) {
  if (draft.changes.length === 0) return [];
  const discard = () => {
    if (!confirm(`Discard ${count(draft.changes.length, "change")}?`)) return;
    draft.discard();
    reload();
  };
  const review = link(["rules", draft.name, "publish"]);
  const verdict = () => (draft.faults.length > 0 ? h("a", { class: "plain", href: review }, badge(count(draft.faults.length, "fault"), "bad")) : badge("No faults", "good"));
  return [
    h("span", { class: "row tight", role: "status" },
      badge(`Draft: ${count(draft.changes.length, "change")}`, "party"),
      !draft.isChecked ? badge("Checking…") : draft.trouble ? badge("Not checked", "warn") : verdict()),
    h("button", { class: "quiet", onclick: discard }, "Discard"),
    h("a", { class: "button", href: review }, "Review"),
  ];
}

/** @param {Draft} draft */
function noticesOf(draft) {
  return [
    Object.keys(draft.slips).map((pointer) => h("div", "notice warn", h("p", "",
      "The text of ", h("a", { href: editorLink(draft.name, pathOf(pointer)) }, pathOf(pointer).join(" › ") || "the whole ruleset"), " is not JSON yet. It is kept, but is no part of the rules until you mend it."))),
    !draft.isSaved && h("p", "notice warn", "This draft is too large for the browser to keep. Publish it before you close or reload this tab."),
    draft.trouble !== null && draft.changes.length > 0 && failure(draft.trouble, () => draft.check()),
  ];
}

/** @param {Visit} visit */
export async function workspacePage({ params: [name, tab], query, signal }) {
  const draft = await openDraft(name, signal);
  const version = query.get("version");
  const current = VIEWS.findIndex(([key]) => key === (version ? "versions" : tab));
  const [status, notices] = [h("div", "row"), h("div", "stack")];
  const draw = () => {
    fill(status, STEPS.map((way) => h("button", { class: "quiet", disabled: draft.history[way].length === 0, onclick: () => draft.step(way) }, heading(way))), statusOf(draft));
    fill(notices, noticesOf(draft));
  };
  for (const event of ["change", "checked"]) draft.addEventListener(event, draw);
  addEventListener("keydown", (event) => {
    const isTyping = event.target instanceof Element && event.target.closest("input, textarea");
    if (isTyping || !(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== "z") return;
    event.preventDefault();
    draft.step(event.shiftKey ? "redo" : "undo");
  }, { signal });
  // Apart from the rest, so that a check which ends meanwhile does not clear the choices made in it.
  const behind = h("div");
  const drawBehind = () => fill(behind, draft.isStale && catchUpNotice(draft));
  draft.addEventListener("change", drawBehind);
  drawBehind();
  draw();
  const view = await (version ? publishedView(draft, version) : VIEWS[current][2](draft, query)).catch((error) => failure(error, reload));
  // Those two views wait for a check of their own.
  if (tab !== "graph" && tab !== "publish") draft.check();
  return [
    pageHead(name, { parent: ["Rules", "#/rules"], about: [h("span", "", `Version ${draft.latest.version}`), time(draft.latest.created_at)], actions: status }),
    tabs(VIEWS.map(([key, label]) => [label, link(["rules", name, ...(key ? [key] : [])])]), current),
    behind,
    notices,
    h("div", "stack", view),
  ];
}
