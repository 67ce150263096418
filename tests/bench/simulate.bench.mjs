// `riposte simulate` on the skirmish: its speed on one thread and on two, and its memory as the runs grow.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { binary } from "../service/support/command.mjs";
import { beside } from "./skirmish.mjs";

function measure(runs, threads) {
  const files = [beside("skirmish-battle.json"), "--ruleset", beside("skirmish-rules.json")];
  const command = [binary, "simulate", ...files, "--runs", `${runs}`, "--threads", `${threads}`];
  const { stdout, stderr } = spawnSync("time", ["--format", "%e %U %S %M", ...command], { encoding: "utf8" });
  assert.equal(JSON.parse(stdout).runs, runs);
  const [elapsed, user, system, kilobytes] = stderr.split(" ").map(Number);
  return {
    runs,
    threads,
    "battles/s": Math.round(runs / elapsed),
    "battles/CPU s": Math.round(runs / (user + system)),
    "peak MB": Math.round(kilobytes / 100) / 10,
  };
}

console.table([measure(5_000, 1), measure(50_000, 1), measure(50_000, 2)]);
