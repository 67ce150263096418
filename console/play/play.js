import { SIDES } from "../battles/matchup.js";
import { api, ApiError, path } from "../lib/api.js";
import { fill, h, isShortcut } from "../lib/dom.js";
import { count, endingOf, rulesetName, when } from "../lib/format.js";
import { link, reload } from "../lib/links.js";
import { empty, failure, loading, showAlert } from "../lib/states.js";
import { card, figureRow, pageHead } from "../lib/widgets.js";
import { loadBattle, titleOf } from "../replay/replay.js";
import { followTurnGauges } from "../replay/gauges.js";
import { resultFigures } from "../replay/summary.js";
import { Theatre } from "../replay/theatre.js";
import { ForecastPanel } from "./forecast.js";
import { SkillBar } from "./skill_bar.js";
/** @import {Battle, Side, Visit} from "../lib/types.js" */

const PLAY_SPEED = 2;
const LOOK_EVERY = 2000;

/** @param {Battle} battle */
function deadlineOf({ expires_at }) {
  if (!expires_at) return "";
  const seconds = Math.max(Math.ceil((Date.parse(expires_at) - Date.now()) / 1000), 0);
  return seconds < 600 ? `About ${count(seconds, "second")} left to move` : `Move by ${when(expires_at)}`;
}

/**
 * @param {Battle} battle
 * @param {Side} side
 */
function ending({ id, outcome, reason, rounds, results }, side) {
  return h("div", "row spread",
    h("div", "",
      h("h2", "", outcome === "draw" ? "A draw" : outcome === side ? "You won" : "You lost"),
      h("p", "muted", `${endingOf({ rounds, reason })}.`)),
    results && figureRow(resultFigures(results)),
    h("div", "row", h("a", { class: "button", href: "#/play" }, "New battle"), h("a", { class: "button primary", href: link(["battles", id]) }, "Watch the replay")));
}

/** @param {Visit} visit */
export async function playPage({ params: [id], query, signal }) {
  const loaded = await loadBattle(id, signal);
  const { timeline } = loaded;
  let { battle } = loaded;
  const commanded = SIDES.filter((each) => timeline.scene[each].control === "commands");
  const side = commanded.find((each) => each === query.get("side")) ?? commanded[0];
  const replayLink = h("a", { class: "button", href: link(["battles", id]) }, "Open the replay");
  if (!side) return card(null, empty("This battle takes no commands", "The engine or a client plays both sides.", replayLink));

  timeline.viewer = side;
  const theatre = new Theatre(timeline, signal);
  theatre.speed = PLAY_SPEED;
  const [panel, trouble] = [h("section", { class: "card commands", "aria-label": "Your move", tabindex: -1 }), h("div")];
  /** @type {SkillBar | null} */
  let bar = null;
  let isAsking = false;
  let showing = "";
  let lastUnit = "";
  const deadline = h("small", { class: "deadline", role: "timer" });
  const isTrial = ["console", "draft"].some((tag) => tag in battle.tags);

  /** @param {string} text */
  const tell = (text) => fill(trouble, h("p", { class: "notice warn", role: "alert" }, text));

  /** @param {Battle} news */
  function take(news) {
    battle = news;
    timeline.append(battle.events ?? []);
    theatre.log.refresh();
    if (theatre.seq < timeline.last) theatre.play();
    else draw();
  }

  /** While a move is offered, the battle may time out or be played from elsewhere. */
  async function look() {
    deadline.textContent = deadlineOf(battle);
    const seen = battle;
    if (!bar || document.hidden) return;
    const news = await api.get(path`v1/battles/${id}`, { query: { after: timeline.last }, signal, isUnasked: true }).catch(() => null);
    if (!news || battle !== seen || !bar || news.waiting?.some((/** @type {{turn: number}} */ { turn }) => turn === bar?.choice.turn)) return;
    tell("The time for that move ran out, or it was made from somewhere else.");
    take(news);
  }

  /** @param {object} [command] Without one, it waits for the other side. */
  async function advance(command) {
    const options = { query: { after: timeline.last, side, wait: command ? 0 : 30 }, body: command, signal };
    isAsking = true;
    draw();
    let news = battle;
    try {
      news = await (command ? api.post(path`v1/battles/${id}/commands`, options) : api.get(path`v1/battles/${id}`, options));
      if (command) fill(trouble);
    } catch (error) {
      const isLate = error instanceof ApiError && error.status === 409;
      if (isLate) tell(`Your move was not accepted: ${error.message}.`);
      else fill(trouble, failure(error, reload));
      showAlert(trouble);
      if (!command || signal.aborted) return;
      if (isLate) news = await api.get(path`v1/battles/${id}`, { query: { after: timeline.last }, signal }).catch(() => battle);
    }
    isAsking = false;
    take(news);
  }

  /** @param {import("../lib/types.js").Choice} choice */
  function offer(choice) {
    const { turn, kind } = choice;
    /** @param {object} answer */
    const send = (answer) => {
      lastUnit = shown.unit;
      advance({ turn, ...answer });
    };
    const shown = (bar = new SkillBar(choice, theatre.stage, send, new ForecastPanel(id, turn, signal), lastUnit));
    /** @type {(label: string, command: object, question?: string) => HTMLElement} */
    const button = (label, command, question) => h("button", { class: "quiet small", onclick: () => (!question || confirm(question)) && advance(command) }, label);
    deadline.textContent = deadlineOf(battle);
    return [bar.element, h("div", "row tight end",
      deadline,
      kind === "act" && shown.units.length > 0 && h("button", { class: "small", onclick: () => advance({ turn, side, end_turn: true }) }, "End the phase"),
      h("button", { class: "quiet small", onclick: () => shown.send({ auto: true }) }, "Auto this turn"),
      button("Auto to the end", { side, auto: true }, `Let auto-play finish ${isTrial ? "this battle" : "a real player's battle"}? It can't be undone.`),
      button("Surrender", { side, surrender: true }, "Give up this battle?"))];
  }

  function draw() {
    const choice = battle.waiting?.find((each) => each.side === side);
    const isBehind = theatre.seq < timeline.last;
    const state = isBehind ? `behind ${theatre.isPlaying}` : isAsking ? "asking" : `${battle.status} ${choice?.turn}`;
    if (!isBehind && !isAsking && !choice && battle.status === "waiting") return void advance();
    if (state === showing) return;
    showing = state;
    bar?.withdraw();
    bar = null;
    // The button that was pressed is about to go, and the keyboard should stay here.
    if (panel.contains(document.activeElement)) panel.focus({ preventScroll: true });
    if (isBehind) {
      fill(panel, h("div", "row spread",
        h("h2", "muted", theatre.isPlaying ? "The battle goes on…" : "You are looking back"),
        h("button", { onclick: () => theatre.pause(timeline.last) }, "Skip to now")));
    } else if (isAsking) fill(panel, loading(choice ? "Sending…" : "Waiting for the other side…"));
    else fill(panel, choice ? offer(choice) : ending(battle, side));
  }

  addEventListener("keydown", (event) => {
    if (!isShortcut(event) || event.repeat) return;
    const option = bar?.options[Number(event.key) - 1];
    if (option?.usable) bar?.pick(option);
    else if (event.key === "Escape" && !bar?.hasOneOption) bar?.pick(null);
    else if (event.key === " " && theatre.seq < timeline.last) {
      event.preventDefault();
      theatre.pause(timeline.last);
    }
  }, { signal });
  theatre.addEventListener("change", draw);
  const looking = setInterval(look, LOOK_EVERY);
  signal.addEventListener("abort", () => clearInterval(looking));
  followTurnGauges(theatre, signal);
  theatre.seek(timeline.last);
  return [
    pageHead(titleOf(timeline.scene), { parent: ["Play", "#/play"], about: `You play the ${side}, under ${rulesetName(battle.ruleset)}.`, actions: replayLink }),
    !isTrial && battle.status === "waiting" && h("p", "notice warn", "This battle was not started in the console. A move here counts as its player's own."),
    theatre.layout(h("div", "stack controls", trouble, panel)),
  ];
}
