import assert from "node:assert/strict";
import test from "node:test";
import { duel, rules } from "./support/game.mjs";
import { startService } from "./support/service.mjs";

const post = (service, key, body, expect = 201) =>
  service.post("/v1/battles", body, { headers: { "Idempotency-Key": key }, expect });

test("a retry gets the first answer, after a crash and a patch too", async (t) => {
  const service = await startService(t);
  await service.put("/v1/rulesets/game", rules());
  const first = await post(service, "k", duel({ ruleset: "game" }));
  await service.put("/v1/rulesets/game", { format: 1 }, { expect: 201 });
  await service.restart("SIGKILL");
  const again = await post(service, '"k"', JSON.stringify(duel({ ruleset: "game" }), null, 2));

  assert.deepEqual([again.bytes, again.headers.location], [first.bytes, first.headers.location]);
  assert.deepEqual([first.headers["idempotent-replayed"], again.headers["idempotent-replayed"]], [undefined, "true"]);
});

test("retries in flight together make one battle", async (t) => {
  const service = await startService(t);
  const answers = await Promise.all(Array.from({ length: 40 }, () => post(service, "k", duel())));
  assert.equal(new Set(answers.map(({ bytes }) => `${bytes}`)).size, 1);
  assert.equal(answers.filter(({ headers }) => !headers["idempotent-replayed"]).length, 1);
});

test("a refusal does not spend a key, and a spent key refuses another body", async (t) => {
  const service = await startService(t);
  await post(service, "k", duel({ seed: -1 }), 422);
  await post(service, "k", "{", 400);
  await post(service, "k", duel({ seed: 1 }));
  assert.match((await post(service, "k", duel({ seed: 2 }), 422)).body.detail, /Idempotency-Key/);
});

test("keys are compared as they were sent", async (t) => {
  const service = await startService(t);
  const keys = ["A", "%41", "a", "\xff", "\xfe"];
  const answers = await Promise.all(keys.map((key) => post(service, key, duel())));
  assert.equal(new Set(answers.map(({ body }) => body.id)).size, keys.length);
  for (const key of ["", '""', "k".repeat(256)]) await post(service, key, duel(), 400);
});

test("a key lasts seven days", async (t) => {
  const service = await startService(t, { time: "2031-03-01T00:00:00Z" });
  const id = async () => (await post(service, "k", duel())).body.id;
  const first = await id();
  service.setTime("2031-03-07T23:59:59.999Z");
  assert.equal(await id(), first);
  service.setTime("2031-03-08T00:00:00Z");
  const second = await id();
  assert.notEqual(second, first);
  assert.equal(await id(), second);
});
