import assert from "node:assert/strict";
import test from "node:test";
import { riposte } from "./support/command.mjs";
import { startService } from "./support/service.mjs";

const thorns = (keys) => ({
  format: 1,
  skills: { hit: { actions: [{ action: "damage", amount: 10 }] } },
  buffs: {
    thorns: {
      triggers: [{ on: "damage", target: "self", ...keys, actions: [{ action: "damage", to: "event.source", amount: 1 }] }],
    },
  },
});

test("check and PUT accept a ring of triggers, and give the same warning until a limit breaks it", async (t) => {
  const service = await startService(t);
  const put = async (rules) => (await service.put("/v1/rulesets/game", rules, { expect: 201 })).body.warnings;
  const check = (rules) => riposte(["check", "-"], { input: JSON.stringify(rules) });

  const warnings = await put(thorns());
  assert.deepEqual(warnings.map(({ pointer }) => pointer), ["/buffs/thorns/triggers/0"]);
  assert.match(warnings[0].detail, /'thorns' -> damage -> 'thorns'/);
  const { status, stdout, stderr } = check(thorns());
  assert.equal(status, 0);
  assert.match(stdout, /ok, 1 warning,/);
  assert.ok(stderr.includes(`${warnings[0].pointer}: ${warnings[0].detail}`), stderr);

  const limited = thorns({ limit: { round: 1 } });
  assert.deepEqual(await put(limited), []);
  assert.equal(check(limited).stderr, "");
});
