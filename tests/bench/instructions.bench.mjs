// Instructions for one battle on fixed seeds, by callgrind. They do not depend on the machine's load.
import { countInstructions, WORKLOADS } from "./workloads.mjs";

const BATTLES = 100;
const perBattle = (mode, files) => Math.round(countInstructions(mode, BATTLES, files).instructions / BATTLES);

const row = (files) => Object.fromEntries(["simulate", "resolve", "post"].map((mode) => [mode, perBattle(mode, files)]));
console.table(Object.fromEntries(Object.entries(WORKLOADS).map(([name, files]) => [name, row(files)])));
