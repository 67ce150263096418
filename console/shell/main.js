// Draws the view that the address names.
import { arenaList, arenaPage } from "../arena/arenas.js";
import { playerPage } from "../arena/player.js";
import { impactList, impactPage } from "../balance/impacts.js";
import { matchupsPage } from "../balance/matchups.js";
import { studyPage, toolPage } from "../balance/studies.js";
import { winRatesPage } from "../balance/win_rates.js";
import { battleList } from "../battles/list.js";
import { h } from "../lib/dom.js";
import { forgetButton } from "../lib/key.js";
import { empty, loadInto } from "../lib/states.js";
import { playPage } from "../play/play.js";
import { setupPage } from "../play/setup.js";
import { replayPage } from "../replay/replay.js";
import { rulesetList } from "../rules/list.js";
import { workspacePage } from "../rules/workspace.js";
import { themeButton } from "./theme.js";
/** @import {Child} from "../lib/dom.js" */
/** @import {Visit} from "../lib/types.js" */

/** @type {[RegExp, (visit: Visit) => Promise<Child>][]} */
const VIEWS = [
  [/^battles$/, battleList],
  [/^battles\/([^/]+)$/, replayPage],
  [/^play$/, setupPage],
  [/^play\/([^/]+)$/, playPage],
  [/^rules$/, rulesetList],
  [/^rules\/([^/]+)(?:\/(versions|graph|import|try|publish))?$/, workspacePage],
  [/^balance$/, winRatesPage],
  [/^balance\/matchups$/, matchupsPage],
  [/^balance\/impacts$/, impactList],
  [/^balance\/impacts\/([^/]+)$/, impactPage],
  [/^balance\/(tune|weights|teams)$/, toolPage],
  [/^balance\/studies\/([^/]+)$/, studyPage],
  [/^arenas$/, arenaList],
  [/^arenas\/([^/]+)$/, arenaPage],
  [/^arenas\/([^/]+)\/players\/([^/]+)$/, playerPage],
];

const main = /** @type {HTMLElement} */ (document.querySelector("main"));
let shownRoute = "";
let leaving = new AbortController();

/**
 * @param {string} route
 * @param {URLSearchParams} query
 * @param {AbortSignal} signal
 */
async function viewOf(route, query, signal) {
  for (const [pattern, view] of VIEWS) {
    const params = pattern.exec(route)?.slice(1).map((part = "") => new URLSearchParams(`part=${part}`).get("part") ?? "");
    if (params) return view({ params, query, signal });
  }
  return empty("There is no such page", "The link may have been cut short.", h("a", { class: "button", href: "#/" }, "See the battles"));
}

function show() {
  leaving.abort();
  const { signal } = (leaving = new AbortController());
  const [address, query] = location.hash.split(/\?(.*)/);
  const route = address.replace(/^#?\/?|\/$/g, "") || "battles";
  for (const section of document.querySelectorAll(".masthead nav a")) {
    section.ariaCurrent = section.getAttribute("href") === `#/${route.split("/")[0]}` ? "page" : null;
  }
  main.firstElementChild?.setAttribute("inert", "");
  if (route !== shownRoute) scrollTo(0, 0);
  shownRoute = route;
  loadInto(main, async () => {
    const view = h("div", "view", await viewOf(route, new URLSearchParams(query), signal));
    if (!signal.aborted) document.title = `${view.querySelector("h1, h2")?.textContent} · Riposte`;
    return view;
  });
}

document.querySelector(".settings")?.append(forgetButton, themeButton());
addEventListener("hashchange", show);
show();
