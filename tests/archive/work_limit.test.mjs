// Release 0.1.0 wrote work_limit/format-1.db.gz. It counted work otherwise: three of these battles reached its limit,
// and two, of which one is waiting, are far past today's.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { gunzipSync } from "node:zlib";
import { eventually } from "../service/support/arena.mjs";
import { scratch } from "../service/support/command.mjs";
import { playOut } from "../service/support/played.mjs";
import { startService } from "../service/support/service.mjs";
import { beside } from "../service/support/upkeep.mjs";

async function startArchived(t) {
  const folder = scratch({ "riposte.db": gunzipSync(readFileSync(new URL("work_limit/format-1.db.gz", import.meta.url))) });
  // Before the waiting battle's time is up.
  const service = await startService(t, { folder, time: Date.parse("2024-01-01T00:00:00Z") });
  const read = async (path) => (await service.get(`/v1/battles/${path}`, { expect: 200 })).body;
  const battles = await Promise.all((await service.items("/v1/battles")).map(({ id }) => read(id)));
  return { service, read, named: Object.fromEntries(battles.map((battle) => [battle.tags.case, battle])) };
}

const CUT_SHORT = ["in-a-skill", "between-rounds", "after-a-command"];

test("each replays, and shows its units at any event", async (t) => {
  const { service, read, named } = await startArchived(t);
  for (const { id, events, units } of [...CUT_SHORT, "deep"].map((name) => named[name])) {
    assert.equal((await service.post(`/v1/battles/${id}/replay`, {}, { expect: 200 })).body.matches, true);
    const { units: last } = await read(`${id}/state?seq=${events.length - 1}`);
    assert.deepEqual(
      last.map(({ hp }) => hp),
      units.map(({ hp }) => hp),
    );
    await read(`${id}/state?seq=5`);
  }
  assert.match(await beside(service, "replay"), /^4 the same, 0 different/);
});

test("the input of one that was cut short gives the same battle, and without that key it goes on", async (t) => {
  const { service, read, named } = await startArchived(t);
  const post = async (request) => (await service.post("/v1/battles", request, { expect: 201 })).body;
  for (const { id, digest } of CUT_SHORT.map((name) => named[name])) {
    assert.equal((await post(await read(`${id}/input`))).digest, digest);
  }
  const { id, rounds } = named["in-a-skill"];
  const input = await read(`${id}/input`);
  input.ruleset.battle.max_rounds = rounds + 1;
  assert.equal((await post({ ...input, cut_short: undefined })).reason, "round_limit");
  const whatIf = await service.post(`/v1/battles/${id}/replay`, { ruleset: input.ruleset }, { expect: 200 });
  assert.equal(whatIf.body.battle.reason, "round_limit");
});

test("only a stored battle is free of today's limit", async (t) => {
  const { service, read, named } = await startArchived(t);
  const input = await read(`${named.deep.id}/input`);
  const { body: again } = await service.post("/v1/battles", { ...input, tags: {} }, { expect: 201 });
  assert.deepEqual([named.deep.reason, again.reason, again.engine], ["defeat", "work_limit", 1]);
  assert.equal((await service.post(`/v1/battles/${again.id}/replay`, {})).body.matches, true);

  await service.put("/v1/rulesets/same", input.ruleset, { expect: 201 });
  const { body: impact } = await service.post("/v1/impacts", { ruleset: "same", battles: { tag: "case:deep" } });
  const found = async () => (await service.get(`/v1/impacts/${impact.id}`, { expect: 200 })).body;
  await eventually(async () => (await found()).status === "finished");
  const { compared, flipped } = (await found()).result;
  assert.deepEqual({ compared, flipped }, { compared: 1, flipped: 0 });
});

test("the waiting one is played to its end, and then replays", async (t) => {
  const { service, named } = await startArchived(t);
  const { battle } = await playOut(service, named["deep-waiting"]);
  assert.equal(battle.reason, "defeat");
  assert.equal((await service.post(`/v1/battles/${battle.id}/replay`, {})).body.matches, true);
});
