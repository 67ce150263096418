// Runs `tune`, `weights` and `teams` on a ruleset's draft, and follows the job.
import { matchupEditor } from "../battles/matchup.js";
import { allItems, api, path } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { count, heading, number, rulesetName } from "../lib/format.js";
import { go, link } from "../lib/links.js";
import { action, empty, loadInto } from "../lib/states.js";
import { badge, card, field, pagedTable, pageHead, select, time } from "../lib/widgets.js";
import { openDraft } from "../rules/draft.js";
import { lastTried } from "../rules/trial.js";
import { balanceHead } from "./frame.js";
import { followJob, statusBadge } from "./job.js";
import { teams } from "./teams.js";
import { tune } from "./tune.js";
import { weights } from "./weights.js";
/** @import {Child} from "../lib/dom.js" */
/** @import {Page, Rules, RulesetVersion, Visit} from "../lib/types.js" */
/** @import {Job} from "./job.js" */

/** @typedef {Job & {tool: string, result?: any}} Study */

/**
 * @typedef {object} Tool
 * @property {string} about
 * @property {string} start The label of its button.
 * @property {number} runs
 * @property {(rules: Rules) => {element: Child, options: () => object}} form
 * @property {(result: any, draft: string | null, signal: AbortSignal) => Child} report `draft` names the ruleset that it ran on.
 */

/** @type {Record<string, Tool>} In the order of the tabs. */
const TOOLS = { tune, weights, teams };

/** @param {Study} study */
const progressOf = ({ status, progress: { done, total } }) =>
  total === null || status === "finished" ? count(done, "battle") : `${number(done)} of about ${count(total, "battle")}`;

/** @param {AbortSignal} signal */
function studyList(signal) {
  /** @type {(cursor: string) => Promise<Page<Study>>} */
  const pageAt = (cursor) => api.get("v1/studies", { query: { cursor, limit: 10 }, signal });
  return loadInto(h("div"), async () => {
    const first = await pageAt("");
    return first.items.length > 0 && card("Earlier studies", pagedTable([
      ["Tool", (study) => h("a", { href: link(["balance", "studies", study.id]) }, heading(study.tool))],
      ["Rules", ({ ruleset }) => rulesetName(ruleset)],
      ["Status", statusBadge],
      ["Progress", progressOf],
      ["Started", ({ created_at }) => time(created_at)],
    ], first, pageAt, "stacked"));
  });
}

/** @param {Visit} visit */
export async function toolPage({ params: [id], query, signal }) {
  const tool = TOOLS[id];
  const head = balanceHead(3 + Object.keys(TOOLS).indexOf(id), query);
  /** @type {RulesetVersion[]} */
  const rulesets = await allItems("v1/rulesets", signal);
  if (rulesets.length === 0) {
    return [...head, card(null, empty("No ruleset is stored", "These tools work on the draft of a ruleset.", h("a", { class: "button", href: "#/rules" }, "See the rules")))];
  }
  const name = query.get("ruleset")?.split("@")[0] || rulesets[0].name;
  const draft = await openDraft(name, signal);
  const { items: examples } = await api.get("v1/examples", { signal });
  const choice = select(rulesets.map((each) => each.name), name, {}, (ruleset) => go(link(["balance", id], { ruleset })));
  const matchup = await matchupEditor(draft.rules, { name, examples, signal, start: lastTried.get(name), before: [field("Ruleset", choice)] });
  const form = tool.form(draft.rules);
  const runs = select([200, 1000, 4000, 20000].map((each) => [`${each}`, number(each)]), `${tool.runs}`);
  const trouble = h("div");
  const isEdited = draft.changes.length > 0;

  async function start() {
    lastTried.set(name, matchup.value());
    const battle = { ...matchup.value(), ruleset: isEdited ? draft.rules : `${name}@${draft.latest.version}` };
    const study = await api.post("v1/studies", { body: { tool: id, battle, runs: Number(runs.value), ...form.options() } });
    go(link(["balance", "studies", study.id], { draft: name }));
  }

  return [
    ...head,
    card(null,
      h("header", "",
        h("p", "muted", tool.about),
        isEdited ? badge(`Draft: ${count(draft.changes.length, "change")}`, "party") : badge(`Version ${draft.latest.version}`)),
      matchup.element,
      form.element,
      h("div", "row bottom", field("Runs", runs), action(tool.start, trouble, start, "primary")),
      trouble),
    studyList(signal),
  ];
}

/** @param {Visit} visit */
export async function studyPage({ params: [id], query, signal }) {
  const route = path`v1/studies/${id}`;
  /** @type {Study} */
  const first = await api.get(route, { signal });
  const { tool, ruleset, created_at } = first;
  const draft = query.get("draft") ?? ruleset.name;
  const { cancel, parts } = followJob(route, first, { signal, progressOf, findingsOf: ({ result }) => result && TOOLS[tool].report(result, draft, signal) });
  return [
    pageHead(`${heading(tool)}: ${ruleset.name === null ? `a draft${draft ? ` of ${draft}` : ""}` : rulesetName(ruleset)}`, {
      parent: [heading(tool), link(["balance", tool], { ruleset: draft })],
      about: time(created_at),
      actions: cancel,
    }),
    ...parts,
  ];
}
