import { fill, h, svg } from "../lib/dom.js";
import { valueAt } from "../lib/json.js";
import { floatOf, initials } from "./unit_card.js";
/** @import {BattleEvent, Cell} from "../lib/events.js" */
/** @import {Projectile, State, Unit} from "./state.js" */
/** @import {Timeline} from "./timeline.js" */

const SIZE = 40;
const AXIS = 14;

/** @param {Cell} cell */
const centre = ([x, y]) => [(x + 0.5) * SIZE, (y + 0.5) * SIZE];

/**
 * @param {string[]} rows
 * @param {(sign: string) => boolean} isMeant
 */
const cellsWhere = (rows, isMeant) => rows.flatMap((row, y) => [...row].flatMap((sign, x) => (isMeant(sign) ? [/** @type {Cell} */ ([x, y])] : [])));

/** @param {Cell[]} cells */
const squares = (cells) => cells.map(([x, y]) => `M${x * SIZE + 1} ${y * SIZE + 1}h${SIZE - 2}v${SIZE - 2}h${2 - SIZE}z`).join("");

/**
 * @param {Cell[]} cells
 * @param {string} kind
 */
const trail = (cells, kind) => svg("polyline", { class: kind, points: cells.flatMap(centre).join(" ") });

/**
 * @param {Projectile} projectile
 * @param {State} state
 */
function missile({ side, from, at: cell, toward, homing, target = "" }, state) {
  const aim = toward ?? state.units.get(target)?.at;
  if (!from || !cell || !aim) return null;
  // A homing one has no cell. It covers its share of the way to wherever its target is now.
  const share = homing ? Math.min(homing.flown + 1, homing.rounds) / (homing.rounds + 1) : 0;
  const at = share > 0 ? /** @type {Cell} */ (from.map((start, axis) => start + (aim[axis] - start) * share)) : cell;
  const angle = Math.atan2(aim[1] - from[1], aim[0] - from[0]) * (180 / Math.PI);
  // One that has not flown yet is drawn at the edge of its caster.
  const transform = `translate(${centre(at)}) rotate(${angle}) translate(${`${at}` === `${from}` ? SIZE * 0.6 : 0})`;
  return svg("g", `projectile ${side}`, trail([from, aim], "aim"), svg("path", { d: "M9 0-7 6-3 0-7-6z", transform }, svg("title", "", "Projectile")));
}

/**
 * The terrains that a grid has. The one under plain floor is drawn as plain floor.
 * @param {string[]} rows
 * @param {Timeline} timeline
 */
function terrainsOf(rows, timeline) {
  return Object.entries(timeline.scene.ruleset.terrains ?? {}).flatMap(([id, terrain], index) => {
    const symbol = `${valueAt(terrain, ["symbol"])}`;
    const cells = symbol === "." ? [] : cellsWhere(rows, (sign) => sign === symbol);
    const own = `${valueAt(terrain, ["meta", "color"])}`;
    const color = /^#[0-9a-f]{6}$/i.test(own) ? own : `hsl(${(135 + index * 137) % 360} 55% 50%)`;
    const name = timeline.nameOf("terrains", id);
    return cells.length > 0 ? [{ id, symbol, cells, color, name, about: [name, timeline.descriptionOf("terrains", id)].filter(Boolean).join(": ") }] : [];
  });
}

/** The battlefield: walls, terrain, zones, units, their moves, and projectiles. */
export class GridView {
  /** @type {Map<string, SVGElement>} */
  #tokens = new Map();
  #layers = { ground: svg("g"), units: svg("g"), air: svg("g"), offers: svg("g") };

  /**
   * @param {string[]} rows
   * @param {Timeline} timeline
   * @param {(seq: number) => void} onPick
   * @param {(id: string) => void} onToken
   */
  constructor(rows, timeline, onPick, onToken) {
    this.onToken = onToken;
    this.onPick = onPick;
    this.timeline = timeline;
    const terrains = terrainsOf(rows, timeline);
    this.element = h("div", { class: "grid", "--columns": rows[0].length },
      svg("svg", { viewBox: `${-AXIS} ${-AXIS} ${rows[0].length * SIZE + AXIS} ${rows.length * SIZE + AXIS}`, role: "group", "aria-label": "The battlefield" },
        svg("path", { class: "floor", d: squares(cellsWhere(rows, (sign) => sign !== "#")) }),
        svg("path", { class: "wall", d: squares(cellsWhere(rows, (sign) => sign === "#")) }),
        terrains.map(({ id, symbol, cells, color, about }) =>
          svg("g", { class: "terrain", "data-terrain": id, "--tone": color },
            svg("title", "", about),
            svg("path", { d: squares(cells) }),
            cells.map(([x, y]) => svg("text", { x: x * SIZE + 7, y: y * SIZE + 12, "aria-hidden": "true" }, symbol)))),
        svg("g", { class: "axis", "aria-hidden": "true" },
          [...rows[0]].map((_, x) => svg("text", { x: (x + 0.5) * SIZE, y: -4 }, x)),
          rows.map((_, y) => svg("text", { x: -AXIS / 2, y: (y + 0.5) * SIZE + 3 }, y))),
        Object.values(this.#layers)),
      terrains.length > 0 && h("p", "legend terrains", terrains.map(({ symbol, color, name, about }) =>
        h("span", { class: "terrain", "--tone": color, title: about }, h("b", "", symbol), name))));
  }

  /**
   * @param {State} state
   * @param {BattleEvent[]} recent The events of the present turn.
   * @param {string | null} actor
   */
  show(state, recent, actor) {
    fill(this.#layers.ground,
      [...state.zones.values()].map(({ buff, cells, trap, side }) =>
        svg("path", { class: `zone ${side} ${trap ? "trap" : ""}`, d: squares(cells) },
          svg("title", "", `${trap ? "Trap" : "Zone"}: ${this.timeline.nameOf("buffs", buff)}`))),
      state.walks.map(({ side, cells }) => trail(cells, `walk ${side}`)),
      recent.map(({ type, cell }) => ["cast", "windup"].includes(type) && cell && svg("path", { class: "aimed", d: squares([cell]) })));
    const latest = new Map(recent.filter(floatOf).map((event) => [event.target, event]));
    fill(this.#layers.air,
      [...state.projectiles.values()].map((projectile) => missile(projectile, state)),
      [...latest.values()].map((event) => {
        const [[text, kind], [x, y]] = [floatOf(event) ?? [], centre(state.units.get(event.target)?.at ?? [0, 0])];
        return svg("text", { class: `grid-float ${kind}`, x, y: Math.max(y - 18, 12), onclick: () => this.onPick(event.seq) }, text);
      }));

    for (const [id, token] of this.#tokens) if (!state.units.has(id)) token.classList.add("absent");
    for (const unit of state.units.values()) {
      if (!unit.at) continue;
      const token = this.#tokens.get(unit.id) ?? this.#token(unit);
      const [x, y] = centre(unit.at);
      token.style.setProperty("transform", `translate(${x}px, ${y}px)`);
      token.style.setProperty("--share", `${unit.hp.value / unit.hp.max}`);
      token.dataset.at = `${unit.at}`;
      token.classList.toggle("absent", unit.dead || Boolean(unit.place));
      token.classList.toggle("acting", actor === unit.id);
    }
  }

  /** @param {Unit} unit */
  #token({ id, side }) {
    const token = svg("g", { class: `token ${side}`, "data-unit": id, onclick: () => this.onToken(id) },
      svg("title", "", id),
      side === "party" ? svg("circle", { class: "body", r: 14, cy: -2 }) : svg("path", { class: "body", d: "M0-19 17-2 0 15-17-2z" }),
      svg("text", { y: 2 }, initials(id)),
      svg("rect", { class: "track", x: -14, y: 15, width: 28, height: 3 }),
      svg("rect", { class: "health", x: -14, y: 15, width: 28, height: 3 }));
    this.#tokens.set(id, token);
    this.#layers.units.append(token);
    return token;
  }

  /**
   * Lets the player choose one of these cells, or one of these units where it stands.
   * @param {Cell[]} cells
   * @param {(cell: Cell) => void} onCell
   * @param {string[]} [ids]
   * @param {(id: string) => void} [onUnit]
   */
  offer(cells, onCell, ids = [], onUnit = () => {}) {
    /** @type {(kind: string, cell: Cell, label: string, pick: () => void) => SVGElement} */
    const square = (kind, cell, label, pick) => svg("path", {
      class: kind, d: squares([cell]), role: "button", tabindex: 0, "aria-label": label, onclick: pick,
      onkeydown: (/** @type {KeyboardEvent} */ event) => ["Enter", " "].includes(event.key) && pick(),
    });
    const { units } = this.timeline.stateAt(this.timeline.last);
    fill(this.#layers.offers,
      cells.map((cell) => square("offer", cell, `Cell ${cell.join(", ")}`, () => onCell(cell))),
      ids.map((id) => {
        const { at, place } = units.get(id) ?? {};
        return at && !place && square("offer of-unit", at, `${id} on the grid`, () => onUnit(id));
      }));
  }
}
