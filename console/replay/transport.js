// Play, pause, step, speed and scrub.
import { fill, h, isShortcut, svg } from "../lib/dom.js";
import { number } from "../lib/format.js";
import { select } from "../lib/widgets.js";
/** @import {Theatre} from "./theatre.js" */

const SPEEDS = [0.5, 1, 2, 4, 8, 32];
const ICONS = {
  play: "M5 3v10l8-5z",
  pause: "M4 3h3v10H4zM9 3h3v10H9z",
  start: "M3 3h2v10H3zM13 3v10L6 8z",
  end: "M11 3h2v10h-2zM3 3v10l7-5z",
  back: "M10 3l1.4 1.4L7.8 8l3.6 3.6L10 13 5 8z",
  forward: "M6 3 4.6 4.4 8.2 8l-3.6 3.6L6 13l5-5z",
};

/** @param {keyof ICONS} name */
const icon = (name) => svg("svg", { viewBox: "0 0 16 16", width: 16, height: 16, "aria-hidden": "true" }, svg("path", { d: ICONS[name] }));

/**
 * @param {Theatre} theatre
 * @param {AbortSignal} signal
 */
export function transport(theatre, signal) {
  const { last } = theatre.timeline;
  const toggle = () => {
    if (theatre.isPlaying) return theatre.pause();
    if (theatre.seq === last) theatre.seek(0);
    theatre.play();
  };
  const speed = select(SPEEDS.map((each) => [`${each}`, `${each}×`]), "1", { "aria-label": "Speed", title: "Speed (+ and −)" }, (value) => (theatre.speed = Number(value)));
  /** @param {number} by */
  const shiftSpeed = (by) => (speed.value = `${(theatre.speed = SPEEDS[SPEEDS.indexOf(theatre.speed) + by] ?? theatre.speed)}`);

  /** @type {Record<string, (event?: KeyboardEvent) => unknown>} */
  const keys = {
    " ": toggle,
    ArrowLeft: (event) => theatre.step(-1, event?.shiftKey ? "turn_start" : undefined),
    ArrowRight: (event) => theatre.step(1, event?.shiftKey ? "turn_start" : undefined),
    "[": () => theatre.step(-1, "round_start"),
    "]": () => theatre.step(1, "round_start"),
    Home: () => theatre.pause(0),
    End: () => theatre.pause(last),
    "-": () => shiftSpeed(-1),
    "+": () => shiftSpeed(1),
    "=": () => shiftSpeed(1),
    d: () => theatre.visit(theatre.timeline.events.find(({ type, seq }) => type === "death" && seq > theatre.seq)?.seq ?? theatre.seq),
    w: () => theatre.inspect(theatre.seq),
    Escape: () => theatre.inspect(null),
  };
  addEventListener("keydown", (event) => {
    if (!isShortcut(event) || !Object.hasOwn(keys, event.key)) return;
    event.preventDefault();
    keys[event.key](event);
  }, { signal });

  /** @type {(name: keyof ICONS, label: string, key: string) => HTMLElement} */
  const button = (name, label, key) =>
    h("button", { class: "quiet icon", "aria-label": label, title: `${label} (${key.replace("Arrow", "")})`, onclick: () => keys[key]() }, icon(name));
  const play = h("button", { class: "primary icon", title: "Play or pause (Space)", onclick: toggle });
  const scrubber = h("input", { type: "range", min: 0, max: last, "aria-label": "Event" });
  scrubber.addEventListener("input", () => theatre.pause(scrubber.valueAsNumber));
  const position = h("span", { class: "position", "--digits": `${2 * number(last).length + 2}ch` });

  theatre.addEventListener("change", () => {
    const label = theatre.isPlaying ? "Pause" : "Play";
    if (play.ariaLabel !== label) fill(play, icon(theatre.isPlaying ? "pause" : "play"));
    play.ariaLabel = label;
    scrubber.valueAsNumber = theatre.seq;
    position.textContent = `${number(theatre.seq)} / ${number(last)}`;
  });
  return h("div", { class: "card transport", role: "group", "aria-label": "Playback" },
    h("div", "row tight", button("start", "To the start", "Home"), button("back", "Step back", "ArrowLeft"), play, button("forward", "Step forward", "ArrowRight"), button("end", "To the end", "End")),
    scrubber, position, speed);
}

export const keyHelp = () =>
  h("p", "key-help muted",
    [["Space", "play"], ["← →", "event"], ["Shift ← →", "turn"], ["[ ]", "round"], ["+ −", "speed"], ["D", "next death"], ["W", "why"]].map(([key, does]) => h("span", "", h("kbd", "", key), does)));
