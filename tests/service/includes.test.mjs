// SQLite only
import assert from "node:assert/strict";
import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import test from "node:test";
import { asBody, riposte, scratch } from "./support/command.mjs";
import { assertSchema } from "./support/contract.mjs";
import { startService } from "./support/service.mjs";

/** A folder with files at any depth. */
function tree(files) {
  const cwd = scratch();
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(cwd, name)), { recursive: true });
    writeFileSync(join(cwd, name), asBody(content));
  }
  return cwd;
}

const hit = { actions: [{ action: "damage", amount: "power" }] };
const whole = {
  format: 1, name: "Game", constants: { power: 7 }, battle: { max_rounds: 3, max_chain: 9 },
  skills: { hit, "hit+": { extends: "hit", description: "Better.", cooldown: 1 } },
};
const files = {
  "game/rules.json": '// The root.\n{"format": 1, "name": "Game", "include": ["parts/skills.json", "parts\\\\more.json"], "battle": {"max_rounds": 3}}',
  "game/parts/skills.json": { $schema: "x", format: 1, description: "Of this file.", include: ["../shared.json"], skills: { hit } },
  "game/parts/more.json": `\uFEFF{"include": ["../shared.json"], /* Upgrades */\r\n"skills": {"hit+": ${JSON.stringify(whole.skills["hit+"])}}}`,
  "game/shared.json": { constants: { power: 7 }, battle: { max_chain: 9 }, skills: null },
};
const side = (id) => ({ units: [{ id, attributes: { max_hp: 20 }, skills: ["hit+"] }] });
const battle = { seed: 1, party: side("a"), enemy: side("b") };
const check = (changes) => riposte(["check", "game/rules.json"], { cwd: tree({ ...files, ...changes }) });

test("bundle prints the files as one ruleset, with the same hash", () => {
  const cwd = tree(files);
  const { status, stdout } = riposte(["bundle", "game/rules.json"], { cwd });
  assert.equal(status, 0);
  assert.deepEqual(JSON.parse(stdout), whole);
  assert.equal(check({}).stdout.split("hash")[1], riposte(["check", "-"], { input: stdout }).stdout.split("hash")[1]);
});

test("every command follows includes, also from a request's own ruleset", () => {
  const cwd = tree({ ...files, "battle.json": battle, "game/inline.json": { ...battle, ruleset: { include: ["rules.json"], name: "Game" } }, "items.csv": "id,name\nhat,Hat\n" });
  const run = (...args) => {
    const { status, stdout, stderr } = riposte(args, { cwd, input: "/finish\n" });
    assert.equal(status, 0, stderr);
    return stdout;
  };
  const rules = ["--ruleset", "game/rules.json"];
  assert.deepEqual(JSON.parse(run("resolve", "game/inline.json")), JSON.parse(run("resolve", "battle.json", ...rules)));
  for (const request of [["game/inline.json"], ["battle.json", ...rules]]) {
    assert.match(run("play", ...request), /loses 7 HP/);
    assert.match(run("simulate", ...request, "--runs", "2", "--json"), /"runs":2/);
  }
  assert.deepEqual(JSON.parse(run("import", "game/rules.json", "items.csv")), { ...whole, items: { hat: { name: "Hat" } } });
  assert.match(run("tables", "game/rules.json", "out"), /skills\.csv/);
});

test("--load stores the whole ruleset, and the service opens no path from a request", async (t) => {
  const cwd = tree(files);
  const service = await startService(t, { args: ["--load", `game=${join(cwd, "game/rules.json")}`] });
  assert.deepEqual((await service.get("/v1/rulesets/game", { expect: 200 })).body.ruleset, whole);

  const ruleset = { format: 1, include: [join(cwd, "game/shared.json")] };
  const put = await service.put("/v1/rulesets/other", ruleset, { expect: 422 });
  assert.match(put.body.errors[0].detail, /riposte bundle/);
  await service.post("/v1/battles", { ...battle, ruleset }, { expect: 422 });
});

test("a body may have comments, nulls and numbers for ids, and its battle replays", async (t) => {
  const service = await startService(t, { args: ["--max-values", "200"] });
  const rules = { ...whole, encounters: { 5: { grid: ["PE"] } }, templates: { 1001: { attributes: { max_hp: 9 }, skills: ["hit"], hp: null } } };
  await service.put("/v1/rulesets/game", `/* " */ ${JSON.stringify(rules)} // done`, { expect: 201 });
  const numbered = (id) => ({ id, tags: null, units: [{ id, template: 1001, level: null }] });
  const request = { ruleset: "game", seed: null, encounter: 5, party: numbered(1), enemy: numbered(2) };
  assertSchema("request", { ...request, ruleset: { ...rules, include: ["more.json"], attributes: { 攻击: {}, gone: null } } });
  assert.throws(() => assertSchema("ruleset", { ...rules, attributes: { "a b": {} } }));
  const { body } = await service.post("/v1/battles", request, { expect: 201 });
  assert.deepEqual(body.units.map(({ id, template }) => [id, template]), [["1", "1001"], ["2", "1001"]]);
  const input = await service.get(`/v1/battles/${body.id}/input`, { expect: 200 });
  assert.equal(JSON.parse(riposte(["resolve", "-"], { input: JSON.stringify(input.body) }).stdout).digest, body.digest);
  assert.deepEqual((await service.get(`/v1/battles/${body.id}/scene`, { expect: 200 })).body.encounter, { grid: ["PE"] });

  await service.post("/v1/battles", `/* " */ [${"0,".repeat(200)}0]`, { expect: 413 });
  await service.put("/v1/rulesets/game", `/* ${",".repeat(500)} */ ${JSON.stringify(rules)}`, { expect: 200 });
});

test("faults and warnings name the file and the line that they are in", () => {
  const more = '{"skills": {\n  // A "quote", and a {.\n  "hit+": {"extends": "hit", "cooldown": 1/* x */, "accuracy": 95,\n    "cost": {"mp": 1}}}}';
  assert.equal(check({ "game/parts/more.json": more, "game/shared.json": '{\n"constants": {"power": "1 +"}}' }).stderr,
    "game/parts/../shared.json:2:15: error: /constants/power: expected a number, a name or '(', but the formula ends\n" +
    "game/parts/more.json:4:14: error: /skills/hit+/cost/mp: unknown resource 'mp'\n");
  assert.match(check({ "game/parts/more.json": more.replace('"mp"', '"hp"') }).stderr, /^game\/parts\/more.json:3:52: warning: .*did you mean 95%\?/);
  assert.match(check({ "game/parts/more.json": '{\n"skills": {},\n}' }).stderr, /^game\/parts\/more.json:3:1: error: .*no comma may follow/);
  assert.match(check({ "game/parts/more.json": '{\n"skils": {}}' }).stderr, /^game\/parts\/more.json:2:1: error: \/skils: /);
});

for (const [name, more, message] of [
  ["a ring", { include: ["../rules.json"] }, /more.json:1:13: error: \/include\/0: files include each other in a ring: 'game\/rules.json' -> 'game\/parts\/more.json' -> 'game\/rules.json'/],
  ["a missing file", { include: ["nope.json"] }, /more.json:1:13: .*cannot read 'game\/parts\/nope.json': No such file/],
  ["a folder", { include: ["."] }, /is not a file/],
  ["a path that is not in a list", { include: "x.json" }, /\/include: must be a list of files/],
  ["a list of definitions", [], /rules.json:2:\d+: .*must hold an object/],
  ["an id in two files", { skills: { hit } }, /more.json:1:12: error: \/skills\/hit: 'hit' is given at game\/parts\/skills.json:1:\d+ too/],
  ["a key of battle in two files", { battle: { max_rounds: 3 } }, /\/battle\/max_rounds: 'max_rounds' is given at game\/rules.json:2/],
  ["another format", { format: 2 }, /more.json:1:2: error: \/format: /],
]) {
  test(`${name} is refused`, () => {
    const { status, stderr } = check({ "game/parts/more.json": more });
    assert.equal(status, 2);
    assert.match(stderr, message);
  });
}

test("a ring through a link, and files that nest too deep, are refused", () => {
  const cwd = tree({ "rules.json": { format: 1, include: ["here/rules.json"] } });
  symlinkSync(".", join(cwd, "here"));
  assert.match(riposte(["check", "rules.json"], { cwd }).stderr, /in a ring/);
  const chain = Object.fromEntries(Array.from({ length: 40 }, (_, i) => [`${i}.json`, { format: 1, include: [`${i + 1}.json`] }]));
  assert.match(riposte(["check", "0.json"], { cwd: tree(chain) }).stderr, /^32.json:.*the limit is 32 levels of files\n$/);
});
