// Runs the commands in the README, the tutorial and the walk-throughs as they are printed.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { cpSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import test from "node:test";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { binary, environment, scratch } from "../service/support/command.mjs";
import { startService } from "../service/support/service.mjs";

const root = fileURLToPath(new URL("../..", import.meta.url));
const read = (page) => readFileSync(join(root, page), "utf8");
const blocks = (page, kind) => [...read(page).matchAll(new RegExp(`^\`\`\`${kind}\n(.*?)^\`\`\``, "gms"))].map((m) => m[1]);
const starterFile = (name) => [name, read(`examples/starter/${name}`)];

function copyOfSheets() {
  const folder = scratch();
  cpSync(join(root, "examples/spreadsheets"), folder, { recursive: true });
  return folder;
}

async function shell(script, cwd) {
  const env = environment({ PATH: `${dirname(binary)}:${process.env.PATH}`, no_proxy: "*" });
  return (await promisify(execFile)("bash", ["-euo", "pipefail", "-c", script], { cwd, env })).stdout;
}

test("each step of the tutorial prints what the page shows", async () => {
  const steps = blocks("docs/design/tutorial.md", "sh");
  const printed = await shell(`exec 2>&1\n${steps.join("printf '\\0'\n")}`, scratch());
  assert.deepEqual(printed.split("\0"), blocks("docs/design/tutorial.md", "text"));
});

test("the README's curl resolves a battle that outlives a crash, and its text log is of the same battle", async (t) => {
  const [, curl, resolve] = blocks("README.md", "sh");
  const service = await startService(t, { args: ["--load", `starter=${join(root, "examples/starter/rules.json")}`] });
  assert.match(curl, /http:\/\/127\.0\.0\.1:8080\//);
  const battle = JSON.parse(await shell(curl.replace("http://127.0.0.1:8080", service.url), root));
  assert.equal(battle.outcome, "party");

  await service.restart("SIGKILL");
  const { body } = await service.get(`/v1/battles/${battle.id}`, { expect: 200 });
  assert.equal(body.digest, battle.digest);

  const text = await shell(resolve.replace("build/riposte", "riposte"), root);
  assert.equal(parseInt(text.trimEnd().split("\n").at(-1)), body.events.at(-1).seq);
});

for (const [page, folder] of [
  ["docs/backend/support-ticket.md", () => root],
  ["docs/design/balance-patch.md", () => scratch(Object.fromEntries(["rules.json", "battle.json"].map(starterFile)))],
  ["docs/design/spreadsheets.md", copyOfSheets],
  ["docs/design/maps.md", copyOfSheets],
]) {
  test(`each step of ${page} prints what the page shows`, async (t) => {
    const service = await startService(t, { args: ["--load", `starter=${join(root, "examples/starter/rules.json")}`] });
    const steps = blocks(page, "sh").join("printf '\\0'\n").replace("http://127.0.0.1:8080", service.url);
    assert.deepEqual((await shell(`exec 2>&1\n${steps}`, folder())).split("\0"), blocks(page, "text"));
  });
}

test("the commands on the pages about simulation and tuning run", async (t) => {
  const service = await startService(t, { args: ["--load", `starter=${join(root, "examples/starter/rules.json")}`] });
  for (const command of ["simulation", "tuning"].flatMap((page) => blocks(`docs/design/${page}.md`, "sh"))) {
    assert.match(await shell(command.replace("localhost:8080", service.url), root), /win.rate|"queued"/i);
  }
});

for (const page of ["backend/http", "backend/arena", "backend/records", "backend/search", "operate/monitoring", "operate/storage"]) {
  test(`the service accepts each call and command of docs/${page}.md`, async (t) => {
    const service = await startService(t, { args: ["--load", `starter=${join(root, "examples/starter/rules.json")}`] });
    cpSync(join(root, "examples/starter"), join(service.folder, "examples/starter"), { recursive: true });
    const steps = blocks(`docs/${page}.md`, "sh").filter((step) => !/npx|journalctl/.test(step));
    const script = steps.join("").replaceAll(/(http:\/\/)?(localhost|127\.0\.0\.1):8080/g, service.url);
    assert.notEqual(await shell(`curl() { command curl --fail-with-body -sS "$@"; }\n${script}`, service.folder), "");
  });
}
