import { api, path } from "../lib/api.js";
/** @import {Theatre} from "./theatre.js" */

const PAUSE = 150;

/**
 * The log does not hold the action gauges, so they are asked for whenever the stage rests at an event.
 * @param {Theatre} theatre
 * @param {AbortSignal} signal
 */
export function followTurnGauges(theatre, signal) {
  const { timeline, stage } = theatre;
  if (timeline.scene.ruleset.battle?.order?.mode !== "gauge") return;
  let timer = 0;
  /** @param {{id: string, gauge?: number}[]} units */
  const show = (units) => stage.cards.forEach((card, id) => card.showTurnGauge(units.find((unit) => unit.id === id)?.gauge, theatre.seq));
  async function ask() {
    const { seq } = theatre;
    const state = await api.get(path`v1/battles/${timeline.id}/state`, { query: { seq }, signal, isUnasked: true }).catch(() => null);
    if (state && seq === theatre.seq) show(state.units);
  }
  theatre.addEventListener("change", () => {
    show([]);
    clearTimeout(timer);
    timer = setTimeout(ask, PAUSE);
  });
}
