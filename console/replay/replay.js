import { outcomeBadge } from "../battles/list.js";
import { api, path } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { withInherited } from "../lib/extends.js";
import { endingOf, rulesetName } from "../lib/format.js";
import { link, remember } from "../lib/links.js";
import { empty } from "../lib/states.js";
import { badge, card, pageHead, time } from "../lib/widgets.js";
import { damageCard } from "./damage.js";
import { deathList } from "./deaths.js";
import { followTurnGauges } from "./gauges.js";
import { hpCard, rewardsCard } from "./summary.js";
import { Theatre } from "./theatre.js";
import { Timeline } from "./timeline.js";
import { keyHelp, transport } from "./transport.js";
/** @import {Battle, Scene, Visit} from "../lib/types.js" */

/**
 * @param {string} id
 * @param {AbortSignal} signal
 */
export async function loadBattle(id, signal) {
  /** @type {[Battle, Scene]} */
  const [battle, scene] = await Promise.all([api.get(path`v1/battles/${id}`, { signal }), api.get(path`v1/battles/${id}/scene`, { signal })]);
  const timeline = new Timeline({ ...scene, ruleset: withInherited(scene.ruleset) }, id);
  timeline.append(battle.events ?? []);
  return { battle, timeline };
}

/** @param {Scene} scene */
export const titleOf = ({ party, enemy }) => [party.id ?? "Party", h("span", "muted", " v "), enemy.id ?? "Enemy"];

/** @param {Battle} battle */
function factsOf(battle) {
  const { name, version } = battle.ruleset;
  return [
    outcomeBadge(battle),
    battle.reason && h("span", "", endingOf(battle)),
    battle.verdict && h("span", "", battle.verdict.first_difference?.detail ?? "the client's claim held"),
    name === null ? h("span", "", rulesetName(battle.ruleset)) : h("a", { href: link(["rules", name], { version }) }, rulesetName(battle.ruleset)),
    battle.seed !== null && h("span", "", `seed ${battle.seed}`),
    time(battle.created_at),
    h("code", "", battle.id),
    Object.entries(battle.tags).map(([key, value]) => h("a", { class: "plain", href: link(["battles"], { tag: `${key}:${value}` }) }, badge(`${key}: ${value}`))),
  ];
}

/** @param {Visit} visit */
export async function replayPage({ params: [id], query, signal }) {
  const { battle, timeline } = await loadBattle(id, signal);
  const head = pageHead(titleOf(timeline.scene), {
    parent: ["Battles", "#/battles"],
    about: factsOf(battle),
    actions: battle.status === "waiting" && h("a", { class: "button primary", href: link(["play", id]) }, "Play on"),
  });
  if (timeline.last < 0) return [head, card(null, empty("Nothing has happened yet", "This battle is played on a client. Come back when it has been verified."))];

  const theatre = new Theatre(timeline, signal);
  const view = [head, theatre.layout(transport(theatre, signal)), keyHelp(), deathList(theatre), h("div", "halves", hpCard(theatre), damageCard(theatre, query, battle.engine)), rewardsCard(battle, timeline)];
  followTurnGauges(theatre, signal);
  theatre.seek(Number(query.get("seq")));
  if (timeline.events[Number(query.get("why") ?? NaN)]) theatre.inspect(Number(query.get("why")));

  // Browsers refuse a page that changes its address at every frame.
  let timer = 0;
  theatre.addEventListener("change", () => {
    clearTimeout(timer);
    timer = setTimeout(() => signal.aborted || remember({ seq: theatre.seq || null, why: theatre.inspected }), 200);
  });
  return view;
}
