import { SIDES } from "../battles/matchup.js";
import { api, ApiError, path } from "../lib/api.js";
import { fill, h, isShortcut } from "../lib/dom.js";
import { endingOf, rulesetName } from "../lib/format.js";
import { link, reload } from "../lib/links.js";
import { empty, failure, loading } from "../lib/states.js";
import { card, figureRow, pageHead } from "../lib/widgets.js";
import { loadBattle, titleOf } from "../replay/replay.js";
import { resultFigures } from "../replay/summary.js";
import { Theatre } from "../replay/theatre.js";
import { ForecastPanel } from "./forecast.js";
import { SkillBar } from "./skill_bar.js";
/** @import {Battle, Side, Visit} from "../lib/types.js" */

const PLAY_SPEED = 2;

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

  /** @param {object} [command] Without one, it waits for the other side. */
  async function advance(command) {
    const options = { query: { after: timeline.last, side, wait: command ? 0 : 30 }, body: command, signal };
    isAsking = true;
    draw();
    try {
      battle = await (command ? api.post(path`v1/battles/${id}/commands`, options) : api.get(path`v1/battles/${id}`, options));
      fill(trouble);
    } catch (error) {
      // The choice was answered elsewhere, or ran out of time.
      if (error instanceof ApiError && error.status === 409) return reload();
      fill(trouble, failure(error, reload));
      if (!command || signal.aborted) return;
    }
    isAsking = false;
    timeline.append(battle.events ?? []);
    theatre.log.refresh();
    if (theatre.seq < timeline.last) theatre.play();
    else draw();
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
    return [bar.element, h("div", "row tight end",
      kind === "act" && shown.units.length > 0 && h("button", { class: "small", onclick: () => advance({ turn, side, end_turn: true }) }, "End the phase"),
      h("button", { class: "quiet small", onclick: () => shown.send({ auto: true }) }, "Auto this turn"),
      button("Auto to the end", { side, auto: true }),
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
    if (!isShortcut(event)) return;
    const option = bar?.options[Number(event.key) - 1];
    if (option?.usable) bar?.pick(option);
    else if (event.key === "Escape" && !bar?.hasOneOption) bar?.pick(null);
    else if (event.key === " " && theatre.seq < timeline.last) {
      event.preventDefault();
      theatre.pause(timeline.last);
    }
  }, { signal });
  theatre.addEventListener("change", draw);
  theatre.seek(timeline.last);
  return [
    pageHead(titleOf(timeline.scene), { parent: ["Play", "#/play"], about: `You play the ${side}, under ${rulesetName(battle.ruleset)}.`, actions: replayLink }),
    trouble,
    theatre.layout(panel),
  ];
}
