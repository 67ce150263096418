// The npm package's engine, installed outside the checkout.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { gzipSync } from "node:zlib";
import { run } from "../embedding/support.mjs";
import { root } from "../packages/support.mjs";
import { riposte } from "../service/support/command.mjs";
import { startService } from "../service/support/service.mjs";
import { archivedBattles, chinese, chineseRules, chineseWithoutSeed, importNpm, resolveChinese } from "./support.mjs";

const { project, loadEngine, EngineError } = await importNpm();
const installed = (name) => join(project, "node_modules/@riposte/client", name);
const engine = await loadEngine();
const start = (request = chinese, on = engine) => on.loadRulesOf(request).start(request);
const SWEEP = { turn: 1, unit: "李逍遥", skill: "横扫千军", targets: ['𠮷"狐\\妖'] };
const HAND_OVER = { side: "party", auto: true };

const refused = (call, status, reason) =>
  assert.throws(call, (error) => {
    assert.ok(error instanceof EngineError, error);
    assert.deepEqual([error.status, error.reason], [status, reason]);
    assert.ok(error.message.includes(error.errors[0].detail));
    return true;
  });

test("every archived battle of every revision gives its digest", () => {
  const battles = archivedBattles();
  assert.ok(battles.length > 200);
  for (const { name, request, digest } of battles) {
    const battle = start(request);
    assert.equal(battle.result().digest, digest, name);
    battle.dispose();
  }
});

test("a battle with Chinese ids has the options, events and result that the service's binary gives", () => {
  const battle = start();
  const [choice] = battle.options();
  assert.deepEqual([choice.unit, choice.options[0].skill, choice.options[0].targets], ["李逍遥", "横扫千军", ['𠮷"狐\\妖', "树精"]]);
  const seen = battle.eventCount;
  assert.equal(battle.command(SWEEP).status, "waiting");
  assert.equal(battle.command(HAND_OVER).status, "finished");
  const { events, units, digest, rounds } = resolveChinese([SWEEP, HAND_OVER]);
  assert.deepEqual(battle.events(), events);
  assert.deepEqual(battle.events(seen), events.slice(seen));
  assert.deepEqual(battle.events(2 ** 32), []);
  assert.deepEqual([battle.waiting, battle.result().units, battle.result().digest], [false, units, digest]);
  assert.equal(battle.roundDigests().length, rounds);
});

test("a fork goes its own way and outlives its original, and a save restores", () => {
  const rules = engine.loadRules(chineseRules());
  const battle = rules.start(chinese);
  const fork = battle.fork();
  battle.command({ side: "party", surrender: true });
  battle[Symbol.dispose]();
  fork.command(SWEEP);
  const restored = rules.restore(fork.save());
  rules.dispose();
  for (const each of [fork, restored]) {
    each.command(HAND_OVER);
    assert.equal(each.result().digest, resolveChinese([SWEEP, HAND_OVER]).digest);
  }
});

test("a forecast gives a command's odds, and a view has no seed", () => {
  const battle = start();
  const { exact, units } = battle.preview(SWEEP);
  assert.deepEqual([exact, units[0].id, units[0].hp_change], [true, SWEEP.targets[0], { min: -29, mean: -24.5, max: -20 }]);
  assert.throws(() => battle.preview({ ...SWEEP, skill: "无" }), { reason: "unknown_skill" });
  const view = battle.view("party", 1);
  assert.deepEqual([view.view, view.seed, view.waiting[0].unit, view.events[0].seq], ["party", undefined, SWEEP.unit, 1]);
});

test("the service accepts the claim of a battle that it issued, with numbers that no double holds", async (t) => {
  const service = await startService(t);
  const { body: issued } = await service.post("/v1/battles", chineseWithoutSeed(), { expect: 201 });
  const input = String((await service.get(`/v1/battles/${issued.id}/input`)).bytes);
  assert.equal(engine.loadRulesOf(input).hash, issued.ruleset.hash);
  assert.equal(engine.revision, issued.engine);
  const battle = start(input);
  for (const command of [SWEEP, HAND_OVER]) battle.command(command);
  assert.match(battle.claim(), /1234567890123\.456789/);
  assert.equal((await service.post(`/v1/battles/${issued.id}/verify`, battle.claim())).body.valid, true);
});

test("what is refused throws, and changes nothing", () => {
  const battle = start();
  const before = battle.save();
  refused(() => battle.command({ ...SWEEP, skill: "无" }), "illegal", "unknown_skill");
  refused(() => battle.command({ ...SWEEP, turn: 9 }), "stale", "stale_turn");
  refused(() => battle.command(), "bad_input", "invalid_input");
  refused(() => battle.claim(), "misuse", "not_over");
  refused(() => engine.loadRules("{"), "bad_input", "malformed_json");
  refused(() => engine.loadRules(`${chineseRules()}\0junk`), "bad_input", "malformed_json");
  refused(() => engine.loadRulesOf({ ruleset: "starter" }), "bad_input", "invalid_input");
  assert.throws(() => battle.events(-1), RangeError);
  assert.equal(battle.save(), before);
  battle.dispose();
  battle.dispose();
  refused(() => battle.options(), "misuse", "disposed");
});

test("rules that nest as deep as they may, or deeper, fit the stack", () => {
  const nested = (depth, core, wrap) => Array.from({ length: depth }).reduce(wrap, core);
  const withActions = (actions) => chinese.replace('{"action": "add_buff", "buff": "中毒"}', JSON.stringify(actions));
  const amount = nested(60, "round", (inner) => `abs(${inner})`);
  const deep = withActions(nested(30, { action: "damage", amount }, (inner) => ({ action: "repeat", times: 1, actions: [inner] })));
  const request = deep.replace('"client"', '"auto"');
  assert.equal(start(request).result().digest, JSON.parse(riposte(["resolve", "-"], { input: request }).stdout).digest);
  refused(() => engine.loadRules("[".repeat(100_000)), "bad_input", "malformed_json");
  refused(() => start(withActions({ action: "damage", amount: "(".repeat(3900) })), "bad_input", "invalid_input");
});

test("the library's own SHA-256 is right at every length around its blocks' ends", () => {
  for (let length = 0; length < 200; length++) {
    const text = `{"description":"${"x".repeat(length)}","format":1}`;
    assert.equal(engine.loadRules(text).hash, createHash("sha256").update(text).digest("hex"));
  }
});

test("handles that are dropped, and calls that fail, leave no memory behind", async (t) => {
  setFlagsFromString("--expose-gc");
  const collect = runInNewContext("gc");
  const instantiate = t.mock.method(WebAssembly, "instantiate");
  const rules = (await loadEngine()).loadRulesOf(chinese);
  const { memory } = (await instantiate.mock.calls[0].result).exports;
  const sizes = [];
  for (let batch = 0; batch < 8; batch++) {
    for (let i = 0; i < 500; i++) {
      rules.start(chinese).fork().events();
      assert.throws(() => rules.start(chinese.slice(0, -5)), EngineError);
    }
    collect();
    await sleep(0);
    sizes.push(memory.buffer.byteLength);
  }
  assert.ok(sizes.at(-1) < 1.5 * sizes[1], sizes.join(" "));
});

test("the engine loads from its bytes or its module, is at most 600 KB gzipped, and has its notices", async () => {
  const bytes = readFileSync(installed("dist/riposte.wasm"));
  for (const source of [bytes, await WebAssembly.compile(bytes)]) assert.equal(start(chinese, await loadEngine(source)).waiting, true);
  assert.ok(gzipSync(bytes, { level: 9 }).length <= 600_000);
  for (const part of ["Victor Zverovich", "Niels Lohmann", "Emscripten authors", "musl", "LLVM"])
    assert.ok(readFileSync(installed("NOTICES.txt"), "utf8").includes(part), part);
});

test("its types narrow, and refuse what is wrong", () => {
  cpSync(join(root, "tests/clients/types.ts"), join(project, "types.ts"));
  const flags = ["--strict", "--noEmit", "--module", "nodenext", "--target", "es2022", "--lib", "es2022,dom"];
  run(join(root, "node_modules/.bin/tsc"), [...flags, "types.ts"], { cwd: project });
});
