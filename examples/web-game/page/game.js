// The battle runs here, on the WebAssembly engine. The backend is needed only to start one and to claim it.
import { loadEngine } from "@riposte/client";
import { Table, choose, say, showGold, titleOf } from "./table.js";

const engine = await loadEngine();
localStorage.player ??= `player-${Math.random().toString(36).slice(2)}`;

/** Asks the backend until it answers, however long the network is away. Throws what it refuses. */
async function backend(method, path, body) {
  for (;;) {
    const response = await fetch(`players/${localStorage.player}${path}`, { method, body }).catch(() => null);
    if (response?.ok) return response.json();
    if (response && response.status < 500) throw new Error(await response.text());
    say("Waiting for the network…");
    await new Promise((resolve) => {
      window.ononline = resolve;
      setTimeout(resolve, 5000);
    });
  }
}

function cardButton(skills, card, value) {
  const { skill, cost, usable = true } = card;
  const { name = titleOf(skill), description, fields } = skills[skill] ?? {};
  const notes = [cost && `${cost.energy ?? 0} energy`, fields?.power && `Power ${fields.power}`, description];
  return { label: name, notes, isCard: true, disabled: !usable, value };
}

/**
 * Asks for an option's target and inputs, and gives the command. Auto-play chooses any input that is left out.
 * @param {object} skills
 * @param {import("@riposte/client").Choice} choice
 * @param {import("@riposte/client").Option} option
 * @returns {Promise<import("@riposte/client").Command>}
 */
async function commandFor(skills, { turn, unit }, { card, targets, count, inputs: offers = [] }) {
  const pick = (question, items) => (say(question), choose(items));
  const named = (id) => ({ label: titleOf(id), value: id });
  /** @type {Record<string, unknown>} */
  const inputs = {};
  for (const { name, cards, modes } of offers) {
    if (modes) inputs[name] = await pick("Which?", modes.map(named));
    if (cards?.length) inputs[name] = await pick("Which card?", cards.map((each) => cardButton(skills, each, [each.card])));
  }
  const aimed = count > 0 && targets.length > 1 ? [await pick("At whom?", targets.map(named))] : undefined;
  return { turn, unit, card, targets: aimed, inputs: offers.length > 0 ? inputs : undefined };
}

/**
 * @param {object} skills
 * @param {import("@riposte/client").Choice} choice
 * @returns {Promise<import("@riposte/client").Command>}
 */
async function askPlayer(skills, choice) {
  const { turn, side, kind, options } = choice;
  if (kind === "input") return commandFor(skills, choice, options[0]);
  say("Your turn.");
  const hand = options.filter(({ card }) => card);
  const act = await choose([
    ...hand.map((option) => cardButton(skills, option, () => commandFor(skills, choice, option))),
    { label: "End turn", value: () => ({ turn, side, end_turn: true }) },
    { label: "Give up", value: () => ({ side, surrender: true }) },
  ]);
  return act();
}

/** Plays to the end, and gives the claim. A save is kept after each command, so a reload goes on from there. */
async function play(kept) {
  const { skills } = JSON.parse(kept.input).ruleset;
  const rules = engine.loadRulesOf(kept.input);
  const battle = kept.save ? rules.restore(kept.save) : rules.start(kept.input);
  const table = new Table();
  try {
    if (kept.save) table.show(battle.result().units);
    for (let seen = kept.save ? battle.eventCount : 0; ; ) {
      localStorage.battle = JSON.stringify({ ...kept, save: battle.save() });
      for (const event of battle.events(seen)) await table.animate(event);
      seen = battle.eventCount;
      table.show(battle.result().units);
      if (!battle.waiting) return { claim: battle.claim(), won: battle.result().outcome === "party" };
      battle.command(await askPlayer(skills, battle.options()[0]));
    }
  } finally {
    battle.dispose();
    rules.dispose();
  }
}

async function playAndClaim() {
  const kept = localStorage.battle ? JSON.parse(localStorage.battle) : await backend("POST", `/battles?engine=${engine.revision}`);
  const { claim, won } = await play(kept);
  choose([]);
  const { valid, detail, earned, gold } = await backend("POST", `/battles/${kept.id}/claim`, claim);
  showGold(gold);
  if (!valid) return `The claim was refused: ${detail}`;
  return won ? `Victory! You earn ${earned} gold.` : "The sea takes the stair.";
}

showGold((await backend("GET", "")).gold);
say("Something is coming up the stairs.");
for (;;) {
  if (!localStorage.battle) await choose([{ label: "New battle" }]);
  say(await playAndClaim().catch((error) => error.message));
  localStorage.removeItem("battle");
}
