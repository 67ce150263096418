// Draws the view that the address names.
import { arenaList, arenaPage } from "../arena/arenas.js";
import { playerPage } from "../arena/player.js";
import { impactList, impactPage } from "../balance/impacts.js";
import { matchupsPage } from "../balance/matchups.js";
import { studyPage, toolPage } from "../balance/studies.js";
import { winRatesPage } from "../balance/win_rates.js";
import { auditPage } from "../audit/audit.js";
import { battleList } from "../battles/list.js";
import { fill, h } from "../lib/dom.js";
import { forgetButton } from "../lib/key.js";
import { empty, loadInto, stopLoading } from "../lib/states.js";
import { playPage } from "../play/play.js";
import { setupPage } from "../play/setup.js";
import { replayPage } from "../replay/replay.js";
import { rulesetList } from "../rules/list.js";
import { workspacePage } from "../rules/workspace.js";
import { leave, routeOf, viewLeftHere } from "./history.js";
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
  [/^rules\/([^/]+)(?:\/(versions|graph|import|download|try|publish))?$/, workspacePage],
  [/^balance$/, winRatesPage],
  [/^balance\/matchups$/, matchupsPage],
  [/^balance\/impacts$/, impactList],
  [/^balance\/impacts\/([^/]+)$/, impactPage],
  [/^balance\/(tune|weights|teams)$/, toolPage],
  [/^balance\/studies\/([^/]+)$/, studyPage],
  [/^arenas$/, arenaList],
  [/^arenas\/([^/]+)$/, arenaPage],
  [/^arenas\/([^/]+)\/players\/([^/]+)$/, playerPage],
  [/^audit$/, auditPage],
];

const main = /** @type {HTMLElement} */ (document.querySelector("main"));
/** @type {string | null} */
let shownAddress = null;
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

/** @param {Element} view */
const entitle = (view) => (document.title = `${view.querySelector("h1, h2")?.textContent} · Riposte`);

function show() {
  const [route, old] = [routeOf(location.hash), main.firstElementChild];
  const isWhole = old?.matches(".view") && !document.querySelector("[aria-busy]");
  if (old && isWhole && shownAddress !== null && shownAddress !== location.hash) leave({ view: old, address: shownAddress, top: scrollY, leaving });
  else leaving.abort();
  const isElsewhere = shownAddress === null || route !== routeOf(shownAddress);
  shownAddress = location.hash;
  for (const section of document.querySelectorAll(".masthead nav a")) {
    section.ariaCurrent = section.getAttribute("href") === `#/${route.split("/")[0]}` ? "page" : null;
  }

  const back = viewLeftHere();
  const { signal } = (leaving = back?.leaving ?? new AbortController());
  if (back) {
    stopLoading(main);
    fill(main, back.view);
    entitle(back.view);
    return scrollTo(0, back.top);
  }
  if (isElsewhere) scrollTo(0, 0);
  loadInto(main, async () => {
    const view = h("div", "view", await viewOf(route, new URLSearchParams(location.hash.split(/\?(.*)/)[1]), signal));
    if (!signal.aborted) entitle(view);
    return view;
  });
}

// What is pressed on a view that is on its way out would act on what it no longer shows. And the second click of a double
// click lands on whatever the first has put there: the next unit's turn, or a button that is ready again.
for (const type of ["click", "beforeinput", "submit"]) {
  main.addEventListener(type, (event) => {
    const isRepeat = event instanceof MouseEvent && event.detail > 1 && event.target instanceof Element
      && event.target.closest(".action, form button, .commands, .offer, .targetable");
    if (!isRepeat && !(main.hasAttribute("aria-busy") && main.querySelector(".view"))) return;
    event.preventDefault();
    event.stopPropagation();
  }, { capture: true });
}

history.scrollRestoration = "manual";
document.querySelector(".settings")?.append(forgetButton, themeButton());
addEventListener("hashchange", show);
show();
