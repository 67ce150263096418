import assert from "node:assert/strict";
import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { riposte, scratch } from "./support/command.mjs";
import { assertSchema } from "./support/contract.mjs";
import { duel, rules } from "./support/game.mjs";
import { startService } from "./support/service.mjs";

test("resolve gives the service's JSON, less the id and the time", async (t) => {
  const input = JSON.stringify(duel({ seed: 3, tags: { mode: "story" } }));
  const served = await (await startService(t)).post("/v1/battles", input);
  const battle = JSON.parse(riposte(["resolve", "-"], { input }).stdout);

  assertSchema("battle", battle);
  assert.deepEqual(battle, { ...served.body, id: null, created_at: null });
});

test("--ruleset stands in for a request's own rules", () => {
  const cwd = scratch({ "rules.json": rules(), "named.json": duel({ ruleset: "game", seed: 3 }) });
  const inline = riposte(["resolve", "-"], { input: JSON.stringify(duel({ seed: 3 })) });
  assert.equal(riposte(["resolve", "named.json", "--ruleset", "rules.json"], { cwd }).stdout, inline.stdout);

  const without = riposte(["resolve", "named.json"], { cwd });
  assert.equal(without.status, 2);
  assert.match(without.stderr, /^named.json:1:2: error: \/ruleset: .*--ruleset FILE/);
});

test("--text prints a log for people, and the seed that it drew", () => {
  const first = riposte(["resolve", "--text", "-"], { input: JSON.stringify(duel()) });
  const seed = Number(first.stderr.match(/seed was (\d+)/)[1]);
  assert.match(first.stdout, /knight.*slash/);
  assert.equal(riposte(["resolve", "--text", "-"], { input: JSON.stringify(duel({ seed })) }).stdout, first.stdout);
});

test("check lists faults in the order of the file, with line, column and pointer", () => {
  const cwd = scratch({
    "bad.json": '\ufeff{\r\n  "format": 1, "skils": {},\r\n  "bufs\\n": {}\r\n}',
    "broken.json": '{"skills": {\n  "é": oops',
    "good.json": rules(),
  });
  const check = (file) => riposte(["check", file], { cwd });

  assert.deepEqual(check("bad.json").stderr.split("\n"), [
    "bad.json:2:16: error: /skils: unknown key 'skils'; did you mean 'skills'?",
    "bad.json:3:3: error: /bufs\\u000a: unknown key 'bufs\\u000a'; did you mean 'buffs'?",
    "",
  ]);
  assert.match(check("broken.json").stderr, /^broken.json:2:8: error: \/skills: not JSON/);
  assert.match(check("missing.json").stderr, /cannot read 'missing.json': No such file/);
  assert.match(check(".").stderr, /Is a directory/);
  assert.match(check("good.json").stdout, /^good.json: ok, 0 warnings/);
  const statuses = ["bad.json", "broken.json", "missing.json", "good.json"].map((file) => check(file).status);
  assert.deepEqual(statuses, [2, 2, 2, 0]);
});

test("help and version succeed, and a wrong command line exits with 2", () => {
  assert.match(riposte(["--version"]).stdout, /^riposte \d+\.\d+\.\d+\n$/);
  assert.match(riposte(["--help"]).stdout, /serve[^]*resolve[^]*check/);
  assert.match(riposte(["serve", "--help"]).stdout, /RIPOSTE_PORT/);
  const cwd = scratch();
  for (const args of [[], ["sevre"], ["check"], ["serve", "--port", "65536"], ["serve", "--load", "rules.json"]]) {
    assert.equal(riposte(args, { cwd }).status, 2, args.join(" "));
  }
  assert.equal(riposte(["serve"], { cwd, env: { RIPOSTE_PORT: "80a" } }).status, 2);
  assert.deepEqual(readdirSync(cwd), []);
});

test("serve loads rulesets that have changed, and reads its variables", async (t) => {
  const folder = scratch({ "a.json": rules(1), "b.json": rules(1) });
  const args = ["--load", "a=a.json", "--load", "b=b.json"];
  const service = await startService(t, { folder, args, env: { RIPOSTE_DB: "other.db" } });
  writeFileSync(join(folder, "b.json"), JSON.stringify(rules(2)));
  await service.restart();

  const stored = (await service.items("/v1/rulesets")).map(({ name, version }) => `${name}@${version}`);
  assert.deepEqual(stored, ["a@1", "b@2"]);
  assert.ok(readdirSync(folder).includes("other.db"));
});

test("serve refuses a database that would not last", () => {
  for (const [db, cause] of [
    [":memory:", /must be a file/],
    ["no/such/folder.db", /unable to open/],
  ]) {
    const { status, stderr } = riposte(["serve", "--port", "0", "--db", db], { cwd: scratch() });
    assert.equal(status, 1);
    assert.match(stderr, cause);
  }
});
