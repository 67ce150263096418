// The example game.
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

export const starterPath = (name) => fileURLToPath(new URL(`../../../examples/starter/${name}`, import.meta.url));
const read = (name) => JSON.parse(readFileSync(starterPath(name), "utf8"));

export const starterRules = () => read("rules.json");

/** Its battle, with the rules inline unless `changes` says otherwise. */
export const starterBattle = (changes = {}) => ({ ...read("battle.json"), ruleset: starterRules(), ...changes });
