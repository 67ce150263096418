// `riposte check` on games of many files, to show that its time grows in line with their size.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { binary, scratch } from "../service/support/command.mjs";

const SKILLS_IN_A_FILE = 100;

/** Half of its skills extend the other half, which share an action list. Every ten have a buff and a template. */
function file(number) {
  const part = { skills: {}, buffs: {}, templates: {} };
  for (let i = 0; i < SKILLS_IN_A_FILE; i += 2) {
    // The files' ids interleave, as those of a real game do.
    const [id, group] = [`${i}_${number}`, `${i - (i % 10)}_${number}`];
    part.skills[`skill_${id}`] = {
      description: `Skill ${i} of file ${number}.`, cooldown: 1 + (i % 3), cost: { mp: i % 7 }, fields: { power: 1 + i / 100 },
      actions: [{ action: "run", list: "afflict", arguments: { power: "self.atk * skill.power", status: `buff_${group}` } }],
    };
    part.skills[`skill_${id}+`] = { extends: `skill_${id}`, fields: { power: 2 } };
    part.buffs[`buff_${group}`] = { extends: "poison", values: { dose: i } };
    (part.templates[`unit_${group}`] ??= { attributes: { max_hp: 100 + i }, skills: [] }).skills.push(`skill_${id}+`, `skill_${id}`);
  }
  return `// File ${number}.\n${JSON.stringify(part, null, 2)}`;
}

function measure(count) {
  const files = Object.fromEntries(Array.from({ length: count }, (_, number) => [`${number}.json`, file(number)]));
  const rules = {
    format: 1, include: Object.keys(files), attributes: { atk: {} }, resources: { mp: { max: 50 } },
    action_lists: { afflict: { parameters: ["power", "status"], actions: [{ action: "damage", amount: "power" }, { action: "add_buff", buff: "$status", if: "chance(30%)" }] } },
    buffs: { poison: { values: { dose: 1 }, duration: { turns: 2 }, triggers: [{ on: "turn_start", source: "self", actions: [{ action: "damage", amount: "buff.dose" }] }] } },
  };
  const cwd = scratch({ ...files, "rules.json": rules });
  const { status, stdout, stderr } = spawnSync("time", ["--format", "%U %S %M", binary, "check", "rules.json"], { cwd, encoding: "utf8" });
  assert.equal(status, 0, stderr);
  assert.match(stdout, / 0 warnings/, stderr);
  const [user, system, kilobytes] = stderr.split(" ").map(Number);
  const skills = count * SKILLS_IN_A_FILE;
  return { files: count, skills, "CPU seconds": +(user + system).toFixed(2), "µs a skill": Math.round(((user + system) * 1e6) / skills), "peak MB": Math.round(kilobytes / 1000) };
}

console.table([25, 50, 100, 200].map(measure));
console.log("the aim is that the time for a skill stays level");
