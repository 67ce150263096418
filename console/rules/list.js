import { api, ApiError, path } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { go, link } from "../lib/links.js";
import { action, empty } from "../lib/states.js";
import { badge, card, field, pagedTable, pageHead, select, time } from "../lib/widgets.js";
import { hasDraft } from "./draft.js";
/** @import {Example, Page, RulesetVersion, Visit} from "../lib/types.js" */

/** @param {Example[]} examples */
function newRuleset(examples) {
  const name = h("input", { placeholder: "my-game", required: true, maxlength: 128, autocapitalize: "off" });
  const source = select([...examples.map((each) => /** @type {[string, string]} */ ([each.name, `Example: ${each.name}`])), ["", "Nothing"]], "starter");
  const trouble = h("div");
  const create = action("Create", trouble, async () => {
    const wanted = (name.value = name.value.trim());
    if (!name.reportValidity()) return;
    const body = examples.find((each) => each.name === source.value)?.battle.ruleset ?? { format: 1 };
    try {
      await api.put(path`v1/rulesets/${wanted}`, { body, headers: { "If-None-Match": "*" } });
    } catch (error) {
      if (!(error instanceof ApiError && error.status === 412)) throw error;
      return h("p", { class: "notice bad", role: "alert" }, "A ruleset has that name already. Choose another.");
    }
    go(link(["rules", wanted]));
  }, "primary");
  name.addEventListener("keydown", (event) => event.key === "Enter" && create.click());
  return card("A new ruleset", h("div", "fields", field("Name", name), field("Start from", source), h("div", "row", create)), trouble);
}

/** @param {Visit} visit */
export async function rulesetList({ signal }) {
  /** @type {(cursor: string) => Promise<Page<RulesetVersion>>} */
  const pageAt = (cursor) => api.get("v1/rulesets", { query: { cursor }, signal });
  const [first, examples] = await Promise.all([pageAt(""), api.get("v1/examples", { signal })]);
  return [
    pageHead("Rules", { about: "Each ruleset keeps every version that was published." }),
    card(null, first.items.length === 0 ? empty("No rulesets yet", "Create one below. An example is the quickest start.") : pagedTable([
      ["Name", ({ name }) => [h("a", { href: link(["rules", name]) }, h("b", "", name)), " ", hasDraft(name) && badge("Draft", "party")]],
      ["Latest", ({ version }) => `Version ${version}`],
      ["Published", ({ created_at }) => time(created_at)],
      ["", ({ name }) => h("div", "row end",
        h("a", { href: link(["rules", name, "versions"]) }, "Versions"),
        h("a", { href: link(["battles"], { ruleset: name }) }, "Battles"),
        h("a", { href: link(["balance"], { ruleset: name }) }, "Win rates"))],
    ], first, pageAt, "stacked")),
    newRuleset(examples.items),
  ];
}
