// `riposte simulate` on the skirmish: its speed on one thread and on two, and its memory as the runs grow.
// Then the reference match.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { binary } from "../service/support/command.mjs";
import { beside } from "./skirmish.mjs";

const skirmish = [beside("skirmish-battle.json"), "--ruleset", beside("skirmish-rules.json")];

function measure(files, runs, threads) {
  const command = [binary, "simulate", ...files, "--runs", `${runs}`, "--threads", `${threads}`];
  const { stdout, stderr } = spawnSync("time", ["--format", "%e %U %S %M", ...command], { encoding: "utf8" });
  assert.equal(JSON.parse(stdout).runs, runs);
  const [elapsed, user, system, kilobytes] = stderr.split(" ").map(Number);
  return {
    runs,
    threads,
    seconds: elapsed,
    "battles/s": Math.round(runs / elapsed),
    "battles/CPU s": Math.round(runs / (user + system)),
    "peak MB": Math.round(kilobytes / 100) / 10,
  };
}

console.table([measure(skirmish, 5_000, 1), measure(skirmish, 50_000, 1), measure(skirmish, 50_000, 2)]);
console.table({ "reference match": measure([beside("reference-match.json")], 150_000, 2) });
console.log("the aim for the reference match is under 50 seconds");
