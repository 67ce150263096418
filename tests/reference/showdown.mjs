// Plays a request of the reference match's kind in Pokémon Showdown's own simulator, on the dice of checksum.cpp.
import { Battle, Dex } from "@pkmn/sim";

const ABILITIES = ["intimidate", "roughskin"];
const LAST_TURN = 1000;
const NO_ABILITY = "honeygather";

function sharedDice(seed) {
  const rotate = (word, by) => (word << by) | (word >>> (32 - by));
  let state = [1, 2, 3, 4].map((place) => {
    let z = (seed + Math.imul(place, 0x9e3779b9)) | 0;
    z = Math.imul(z ^ (z >>> 16), 0x85ebca6b);
    z = Math.imul(z ^ (z >>> 13), 0xc2b2ae35);
    return z ^ (z >>> 16);
  });
  return (count) => {
    const [a, b, c, d] = state;
    state = [a ^ b ^ d, a ^ b ^ c, a ^ c ^ (b << 9), rotate(b ^ d, 11)];
    return Math.floor(((Math.imul(rotate(Math.imul(b, 5), 7), 9) >>> 0) * count) / 2 ** 32);
  };
}

function teamOf(request, side) {
  const inEachStat = (value) => ({ hp: value, atk: value, def: value, spa: value, spd: value, spe: value });
  return request[side].units.map((unit) => {
    const { skills, passives = [], level, meta } = { ...request.ruleset.templates[unit.template], ...unit };
    return {
      species: unit.template,
      moves: skills,
      ability: passives.find((id) => ABILITIES.includes(id)) ?? NO_ABILITY,
      item: passives.find((id) => !ABILITIES.includes(id)) ?? "",
      level,
      nature: meta.nature,
      gender: "M",
      ivs: inEachStat(31),
      evs: inEachStat(84),
    };
  });
}

function withoutTeamPreview(stock) {
  const ruleset = stock.ruleset.filter((rule) => rule !== "Team Preview");
  return Object.assign(Object.create(Object.getPrototypeOf(stock)), stock, { debug: false, ruleTable: null, ruleset });
}

function newBattle(request, format, roll, Simulator) {
  // A roll that can change nothing takes no word, as in the engine.
  let certain = false;
  const prng = {
    startingSeed: "0,0,0,0",
    random: (count) => (certain || count === 1 ? 0 : roll(count)),
    randomChance: (times, count) => times >= count || roll(count) < times,
    sample: (list) => list[prng.random(list.length)],
    shuffle: () => {
      throw new Error("two units have the same speed");
    },
  };
  const [p1, p2] = ["party", "enemy"].map((name) => ({ name, team: teamOf(request, name) }));
  const battle = new Simulator({ formatid: format.id, format, prng, strictChoices: true, p1, p2 });
  const { selfDrops } = battle.actions;
  battle.actions.selfDrops = (...args) => {
    certain = true;
    selfDrops.apply(battle.actions, args);
    certain = false;
  };
  for (const slot of battle.getAllPokemon().flatMap((pokemon) => pokemon.moveSlots)) slot.pp = slot.maxpp = 9999;
  return battle;
}

/** Showdown as its users run it. Each side's choice is a `move` or a `reserve` to send in, by place from 0, or nothing. */
class StockBattle extends Battle {
  take(choices) {
    const text = ({ move, reserve }) => (move === undefined ? `switch ${reserve + 1}` : `move ${move + 1}`);
    this.makeChoices(...choices.map((choice) => (choice ? text(choice) : "")));
  }
}

function play(battle, roll) {
  const listed = battle.sides.map((side) => [...side.pokemon]);
  while (!battle.ended) {
    const choices = battle.sides.map((side, i) => {
      if (battle.requestState === "move") return { move: roll(side.active[0].moveSlots.length) };
      return side.active[0].fainted ? { reserve: listed[i][side.totalFainted].position } : null;
    });
    battle.take(choices);
  }
  const winner = { party: 0, enemy: 1 }[battle.winner] ?? 2;
  // A stalemate is a tie as the turn after the last begins.
  return [winner, Math.min(battle.turn, LAST_TURN), ...battle.sides.flatMap((side) => [side.totalFainted, side.active[0].hp])];
}

export function showdownChecksum(request, battles, Simulator = StockBattle) {
  const format = withoutTeamPreview(Dex.formats.get("gen9customgame"));
  const roll = sharedDice(1);
  let checksum = 0;
  for (let i = 0; i < battles; i++) {
    for (const figure of play(newBattle(request, format, roll, Simulator), roll)) {
      checksum = (Math.imul(checksum, 1000003) + figure) >>> 0;
    }
  }
  return checksum;
}
