import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { scratch } from "./support/command.mjs";
import { sql } from "./support/database.mjs";
import { duel, rules } from "./support/game.mjs";
import { startService } from "./support/service.mjs";

test("each change is a new version, and the same rules in another layout are not", async (t) => {
  const service = await startService(t);
  const first = await service.put("/v1/rulesets/game", rules(1), { expect: 201 });
  const reordered = JSON.stringify(Object.fromEntries(Object.entries(rules(1)).reverse()), null, 2);
  const same = await service.put("/v1/rulesets/game", reordered, { expect: 200 });
  const second = await service.put("/v1/rulesets/game", rules(2), { expect: 201 });
  const back = await service.put("/v1/rulesets/game", rules(1), { expect: 201 });

  assert.deepEqual(same.body, first.body);
  assert.deepEqual([first.body.version, second.body.version, back.body.version], [1, 2, 3]);
  assert.equal(back.body.hash, first.body.hash);
  assert.equal((await service.get("/v1/rulesets/game")).body.version, 3);
  assert.deepEqual((await service.get(second.headers.location)).body.ruleset, rules(2));
  assert.deepEqual((await service.get("/v1/rulesets/game%402")).body.ruleset, rules(2));
  await service.get("/v1/rulesets/game@4", { expect: 404 });
  assert.match((await service.get("/v1/rulesets/gmae", { expect: 404 })).body.detail, /did you mean 'game'/);
});

test("a battle is played under the version that was last stored, while other battles look the name up", async (t) => {
  const service = await startService(t);
  const versionOf = async (ruleset) => (await service.post("/v1/battles", duel({ ruleset }), { expect: 201 })).body.ruleset.version;
  await service.post("/v1/battles", duel({ ruleset: "game" }), { expect: 422 });
  await service.put("/v1/rulesets/game", rules(1), { expect: 201 });
  for (let version = 2; version <= 12; version++) {
    const others = () => Array.from({ length: 3 }, () => versionOf("game"));
    await Promise.all([...others(), service.put("/v1/rulesets/game", rules(version), { expect: 201 }), ...others()]);
    assert.deepEqual([await versionOf("game"), await versionOf("game@1")], [version, 1]);
  }
});

test("a dry run and a faulty ruleset store nothing", async (t) => {
  const service = await startService(t);
  const dry = await service.put("/v1/rulesets/game?dry_run=true", rules(), { expect: 200 });
  const faulty = await service.put("/v1/rulesets/game", { ...rules(), bufs: {} }, { expect: 422 });

  assert.deepEqual([dry.body.version, dry.body.dry_run], [1, true]);
  assert.deepEqual(faulty.body.errors, [{ pointer: "/bufs", detail: "unknown key 'bufs'; did you mean 'buffs'?" }]);
  assert.deepEqual(await service.items("/v1/rulesets"), []);
});

test("If-Match keeps a late retry from undoing a newer write", async (t) => {
  const service = await startService(t);
  const put = (power, headers, expect) => service.put("/v1/rulesets/game", rules(power), { headers, expect });

  await put(1, { "If-Match": "*" }, 412);
  const { etag } = (await put(1, { "If-None-Match": "*" }, 201)).headers;
  await put(9, { "If-None-Match": "*" }, 412);
  await put(2, { "If-Match": etag }, 201);
  await put(2, { "If-Match": etag }, 200);
  await put(3, { "If-Match": '"7", "2"' }, 201);
  assert.match((await put(2, { "If-Match": etag }, 412)).body.detail, /current version is 3/);
  await put(2, { "If-Match": "\xff" }, 412);
  await put(2, { "If-Match": "" }, 412);
  assert.equal((await service.get("/v1/rulesets/game")).headers.etag, '"3"');
});

test("of writers that saw the same version, one wins", async (t) => {
  const service = await startService(t);
  const headers = { "If-Match": (await service.put("/v1/rulesets/game", rules(1))).headers.etag };
  const puts = Array.from({ length: 16 }, (_, i) => service.put("/v1/rulesets/game", rules(i + 2), { headers }));
  assert.deepEqual((await Promise.all(puts)).map(({ status }) => status).sort(), [201, ...Array(15).fill(412)]);
});

test("a name is any text without @ or a control character", async (t) => {
  const service = await startService(t);
  for (const name of ["a/b c+d?", "冒険", "'; DROP TABLE battles; --", "100%"]) {
    const { headers } = await service.put(`/v1/rulesets/${encodeURIComponent(name)}`, rules(), { expect: 201 });
    assert.equal((await service.get(headers.location)).body.name, name);
    assert.equal((await service.post("/v1/battles", duel({ ruleset: name }))).body.ruleset.name, name);
  }
  for (const name of ["game@2", "a%0D%0Ab", "x".repeat(129)]) {
    await service.put(`/v1/rulesets/${name}`, rules(), { expect: 422 });
  }
});

test("writes during paging repeat and skip nothing", async (t) => {
  const service = await startService(t);
  for (const name of ["b", "d", "é", "f"]) await service.put(`/v1/rulesets/${encodeURIComponent(name)}`, rules(1));
  const first = (await service.get("/v1/rulesets?limit=2")).body;
  await service.put("/v1/rulesets/a", rules(1));
  await service.put("/v1/rulesets/b", rules(2));
  await service.put("/v1/rulesets/f", rules(2));
  const second = (await service.get(`/v1/rulesets?limit=2&cursor=${first.next}`)).body;

  const listed = [...first.items, ...second.items].map(({ name, version }) => `${name}@${version}`);
  assert.deepEqual(listed, ["b@1", "d@1", "f@2", "é@1"]);
  assert.equal(second.next, null);
});

test("versions are listed newest first, and a cursor belongs to its list", async (t) => {
  const service = await startService(t);
  for (let power = 1; power <= 11; power++) await service.put("/v1/rulesets/game", rules(power));
  const versions = (await service.items("/v1/rulesets/game/versions?limit=3")).map(({ version }) => version);
  assert.deepEqual(versions, [11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1]);

  const { next } = (await service.get("/v1/rulesets/game/versions?limit=1")).body;
  await service.get(`/v1/rulesets?cursor=${next}`, { expect: 422 });
  for (const cursor of [next.slice(0, -2), `${next}ff`, "x"]) {
    await service.get(`/v1/rulesets/game/versions?cursor=${cursor}`, { expect: 422 });
  }
});

test("a restart with --load undoes nothing that was published, and a changed file is stored", async (t) => {
  const folder = scratch({ "game.json": rules(1) });
  const service = await startService(t, { folder, args: ["--load", "game=game.json"] });
  async function afterRestart(power) {
    writeFileSync(join(folder, "game.json"), JSON.stringify(rules(power), null, power));
    await service.restart();
    const { version, ruleset } = (await service.get("/v1/rulesets/game")).body;
    return [version, ruleset];
  }
  await service.put("/v1/rulesets/game", rules(2), { expect: 201 });
  assert.deepEqual(await afterRestart(1), [2, rules(2)]);
  assert.deepEqual(await afterRestart(3), [3, rules(3)]);
  assert.deepEqual(await afterRestart(1), [4, rules(1)]);

  // As in a database from before loads were recorded.
  await service.put("/v1/rulesets/game", rules(5), { expect: 201 });
  sql(service, "DELETE FROM ruleset_loads");
  assert.deepEqual(await afterRestart(1), [5, rules(5)]);
});
