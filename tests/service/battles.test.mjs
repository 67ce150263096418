import assert from "node:assert/strict";
import test from "node:test";
import { duel, rules } from "./support/game.mjs";
import { startService } from "./support/service.mjs";

test("a posted battle is given back byte for byte at its Location", async (t) => {
  const service = await startService(t, { time: "2031-02-03T04:05:06.007Z" });
  const tags = { mode: 'story "1"', "章": "\u0000<b>" };
  const posted = await service.post("/v1/battles", duel({ seed: 7, tags }), { expect: 201 });

  assert.equal(posted.headers.location, `/v1/battles/${posted.body.id}`);
  assert.equal(posted.body.created_at, "2031-02-03T04:05:06.007Z");
  assert.deepEqual([posted.body.seed, posted.body.tags, posted.body.ruleset.name], [7, tags, null]);
  assert.equal(posted.body.events.at(-1).outcome, posted.body.outcome);
  assert.deepEqual((await service.get(posted.headers.location)).bytes, posted.bytes);
});

test("events=false leaves the log out of the answer, and still stores it", async (t) => {
  const service = await startService(t);
  const brief = await service.post("/v1/battles?events=false", duel());
  const { events, ...rest } = (await service.get(brief.headers.location)).body;

  assert.equal(events[0].type, "battle_start");
  assert.deepEqual(brief.body, rest);
  assert.deepEqual((await service.get(`${brief.headers.location}?events=false`)).body, rest);
});

test("a battle's input has its rules and its drawn seed, and reproduces it", async (t) => {
  const service = await startService(t);
  await service.put("/v1/rulesets/game", rules());
  const first = await service.post("/v1/battles", duel({ ruleset: "game", tags: { mode: "story" } }));
  const input = await service.get(`${first.headers.location}/input`);
  const second = await service.post("/v1/battles", input.bytes);

  assert.deepEqual(input.body, duel({ engine: 2, seed: first.body.seed, tags: { mode: "story" } }));
  assert.deepEqual([second.body.digest, second.body.events], [first.body.digest, first.body.events]);
  assert.equal(second.body.ruleset.hash, first.body.ruleset.hash);
});

test("seeds are drawn afresh, and the least and the largest are kept exactly", async (t) => {
  const service = await startService(t);
  const stored = async (seed) => {
    const { headers } = await service.post("/v1/battles", duel({ seed }));
    return (await service.get(headers.location)).body.seed;
  };
  assert.notEqual(await stored(), await stored());
  assert.equal(await stored(0), 0);
  assert.equal(await stored(Number.MAX_SAFE_INTEGER), Number.MAX_SAFE_INTEGER);
});

test("ids sort by time", async (t) => {
  const service = await startService(t, { time: "2031-01-01T00:00:00Z" });
  const ids = [];
  for (let step = 0; step < 12; step++) {
    service.setTime(Date.UTC(2031, 0, 1) + 7 ** step);
    ids.push((await service.post("/v1/battles", duel())).body.id);
  }
  assert.deepEqual([...ids].sort(), ids);
});

test("a patched ruleset changes no stored battle", async (t) => {
  const service = await startService(t);
  await service.put("/v1/rulesets/game", rules(10));
  const before = await service.post("/v1/battles", duel({ ruleset: "game", seed: 1 }));
  await service.put("/v1/rulesets/game", rules(40));
  await service.restart();
  const after = await service.post("/v1/battles", duel({ ruleset: "game", seed: 1 }));
  const pinned = await service.post("/v1/battles", duel({ ruleset: "game@1", seed: 1 }));

  assert.deepEqual((await service.get(before.headers.location)).bytes, before.bytes);
  assert.deepEqual((await service.get(`${before.headers.location}/input`)).body.ruleset, rules(10));
  assert.deepEqual([after.body.ruleset.version, pinned.body.ruleset.version], [2, 1]);
  assert.notEqual(after.body.digest, before.body.digest);
  assert.equal(pinned.body.digest, before.body.digest);
});

test("a ruleset that has left the cache is compiled again", async (t) => {
  const service = await startService(t);
  await service.put("/v1/rulesets/game", rules(10));
  const digest = async () => (await service.post("/v1/battles", duel({ ruleset: "game", seed: 1 }))).body.digest;
  const first = await digest();
  for (let power = 100; power < 170; power++) await service.post("/v1/battles", duel({ ruleset: rules(power) }));
  assert.equal(await digest(), first);
});

test("all of a request's faults are listed, with likely names", async (t) => {
  const service = await startService(t);
  await service.put("/v1/rulesets/starter", rules());
  const faults = async (changes) => {
    const { body } = await service.post("/v1/battles", duel(changes), { expect: 422 });
    return Object.fromEntries(body.errors.map(({ pointer, detail }) => [pointer, detail]));
  };

  const several = await faults({ ruleset: "startre", seed: -1, tag: {} });
  assert.deepEqual(Object.keys(several).sort(), ["/ruleset", "/seed", "/tag"]);
  assert.match(several["/ruleset"], /did you mean 'starter'/);
  assert.match((await faults({ ruleset: "starter@2" }))["/ruleset"], /no version '2'; its latest is 1/);
  assert.deepEqual(Object.keys(await faults({ ruleset: { ...rules(), skils: {} }, seed: 0.5 })).sort(), [
    "/ruleset/skils",
    "/seed",
  ]);
  for (const ruleset of ["", "@", "starter@", "starter@1x", "starter\u0000", 5, null, [], undefined]) {
    assert.deepEqual(Object.keys(await faults({ ruleset })), ["/ruleset"]);
  }
});

test("an unknown battle is a 404", async (t) => {
  const service = await startService(t);
  assert.match((await service.get("/v1/battles/nope", { expect: 404 })).body.detail, /'nope'/);
  await service.get("/v1/battles/nope/input", { expect: 404 });
});
