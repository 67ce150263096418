import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { environment } from "../service/support/command.mjs";
import { startService } from "../service/support/service.mjs";
import { copyExamples, installNpm } from "./support.mjs";

/** Runs a service, and the web game's backend outside the checkout. Its monsters are weak, so that a win is sure. */
export async function startBackend(t) {
  const service = await startService(t);
  const examples = copyExamples("web-game", "deckbuilder");
  const battlePath = join(examples, "deckbuilder/battle.json");
  const battle = JSON.parse(readFileSync(battlePath, "utf8"));
  const units = battle.enemy.units.slice(0, 2).map((unit) => ({ ...unit, attributes: { max_hp: 14 } }));
  writeFileSync(battlePath, JSON.stringify({ ...battle, enemy: { units } }));
  const cwd = installNpm(join(examples, "web-game"));

  let child;
  const backend = {
    service,
    async start() {
      const env = environment({ RIPOSTE_URL: service.url, PORT: backend.url ? new URL(backend.url).port : "0" });
      child = spawn(process.execPath, ["backend.js"], { cwd, env, stdio: ["ignore", "pipe", "inherit"] });
      const [line] = await Promise.race([once(createInterface(child.stdout), "line"), once(child, "close")]);
      assert.match(`${line}`, /^play at /);
      backend.url = line.split(" ").at(-1);
    },
    stop: () => child.kill("SIGKILL") && once(child, "close"),
    goldOf: async (player) => (await (await fetch(`${backend.url}/players/${player}`)).json()).gold,
  };
  t.after(backend.stop);
  await backend.start();
  return backend;
}
