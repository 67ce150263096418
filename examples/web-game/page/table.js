// What the player sees. Events move it step by step, and the battle's result then sets it exactly.
const byId = (id) => document.getElementById(id);
const STEP_MS = matchMedia("(prefers-reduced-motion: reduce)").matches ? 0 : 450;

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export const titleOf = (id) => id.replaceAll("_", " ").replace(/^./, (first) => first.toUpperCase());
export const say = (text) => (byId("message").textContent = text);
export const showGold = (gold) => (byId("gold").textContent = gold);

/** Shows a button for each of `{label, notes, isCard, disabled, value}`, and gives the value of the one pressed. */
export function choose(items) {
  return new Promise((resolve) => {
    const button = ({ label, notes = [], isCard, disabled, value }) => {
      const onclick = () => {
        for (const each of byId("choices").querySelectorAll("button")) each.disabled = true;
        resolve(value);
      };
      const lines = notes.filter(Boolean).map((note) => element("small", {}, note));
      return element("button", { className: isCard ? "card" : "", disabled, onclick }, label, ...lines);
    };
    byId("choices").replaceChildren(...items.map(button));
  });
}

export class Table {
  #panels = new Map();

  /** @param {(import("@riposte/client").UnitResult | import("@riposte/client").UnitState)[]} units */
  show(units) {
    for (const side of ["party", "enemy"]) {
      byId(side).replaceChildren(...units.filter((unit) => unit.side === side).map((unit) => this.#panelOf(unit)));
    }
  }

  #panelOf(unit) {
    const { id, side, template, hp, max_hp, resources, buffs, cards = [] } = unit;
    const pile = (name) => `${cards.filter((card) => card.pile === name).length} in ${name}`;
    const shown = buffs.filter(({ passive }) => !passive).map(({ buff, shield, stacks }) => `${titleOf(buff)} ${shield ?? stacks}`);
    const panel = element(
      "div",
      { className: hp > 0 ? "unit" : "unit dead" },
      element("strong", {}, titleOf(template ?? id)),
      element("progress", { max: max_hp, value: hp, ariaLabel: "HP" }),
      element("small", { className: "hp" }, `${hp} / ${max_hp}`),
      element("small", {}, side === "party" ? `${resources.energy} energy, ${pile("deck")}, ${pile("discard")}` : ""),
      element("small", {}, shown.join(", ")),
      this.#panels.get(id)?.querySelector(".intent") ?? element("small", { className: "intent" }),
    );
    this.#panels.set(id, panel);
    return panel;
  }

  async #float(unit, text, kind = "") {
    const label = element("div", { className: `float ${kind}` }, text);
    this.#panels.get(unit).append(label);
    await label.animate({ translate: ["0 0", "0 -2rem"], opacity: [1, 1, 0] }, STEP_MS).finished;
    label.remove();
  }

  /** @param {import("@riposte/client").BattleEvent} event */
  async animate(event) {
    switch (event.type) {
      case "battle_start":
        return this.show(event.units);
      case "cast":
        say(`${titleOf(event.source)}: ${titleOf(event.skill)}`);
        return this.#panels.get(event.source).animate({ scale: [1, 1.08, 1] }, STEP_MS).finished;
      case "damage":
      case "heal": {
        const panel = this.#panels.get(event.target);
        const bar = Object.assign(panel.querySelector("progress"), { value: event.hp });
        panel.querySelector(".hp").textContent = `${event.hp} / ${bar.max}`;
        if (event.type === "heal") return this.#float(event.target, `+${event.amount}`);
        return this.#float(event.target, event.amount > 0 ? `−${event.amount}` : "Blocked", "damage");
      }
      case "buff_added":
        return event.passive || this.#float(event.target, titleOf(event.buff));
      case "card_created":
        return this.#float(event.target, `+ ${titleOf(event.skill)}`);
      case "death":
        return this.#panels.get(event.target).classList.add("dead");
    }
  }
}
