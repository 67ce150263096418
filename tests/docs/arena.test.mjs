import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import test from "node:test";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { environment } from "../service/support/command.mjs";
import { startService } from "../service/support/service.mjs";

const file = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
const args = ["--load", `starter=${file("examples/starter/rules.json")}`];
const run = async (...command) =>
  (await promisify(execFile)(...command, { env: environment({ no_proxy: "*" }) })).stdout;

test("the example backend plays a season", async (t) => {
  const { url } = await startService(t, { args });
  const printed = await run(process.execPath, [file("examples/arena/season.mjs"), url]);
  assert.match(
    printed,
    /^Season 1 is over, with 20 attacks settled\.\n([1-4]\. \w+: rating 1\d{3}\.\d, .* [1-5]\d coins\n){4}$/,
  );
});

test("the example backends run a week and a guild boss", async (t) => {
  const { url } = await startService(t, { args });
  const printed = (name) => run(process.execPath, [file(`examples/arena/${name}.mjs`), url]);
  assert.match(await printed("week"), /^84 matches were settled, and 42 daily rewards came to 2100 gems\.\nplayer-\d+ goes up.*\n.* has 10 changes/);
  assert.match(await printed("guild-boss"), /^30 members hit the boss, and member-\d+ struck/);
});

test("the arena guide's commands settle the attack that it shows", async (t) => {
  const service = await startService(t, { args });
  const [, script] = readFileSync(file("docs/backend/arena.md"), "utf8").match(/^```sh\n(.*?)^```/ms);
  assert.match(script, /http:\/\/127\.0\.0\.1:8080\//);
  await run("bash", ["-euc", script.replaceAll("http://127.0.0.1:8080", service.url)]);
  const [attack] = await service.items("/v1/arenas/main/settlements");
  assert.deepEqual(attack.attacker, { id: "ada", before: 1500, after: 1516 });
});
