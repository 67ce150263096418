import assert from "node:assert/strict";
import test from "node:test";
import { duel } from "./support/game.mjs";
import { matching, picker, startWithHistory, teamOf, valuesOf } from "./support/history.mjs";
import { startService } from "./support/service.mjs";

const ids = (battles) => battles.map((battle) => battle.id);

// More battles than the index has in a block, so that both its ways of finding them are used.
test("every combination of filters finds what a scan of the battles finds", async (t) => {
  const { service, battles } = await startWithHistory(t, 640);
  const pick = picker(1);
  // tests/store/search_test.cpp has `arena` and unfinished battles too.
  const names = [...Object.keys(valuesOf).filter((name) => name !== "arena"), "since", "until"];
  let found = 0;
  for (let chosen = 0; chosen < 2 ** names.length; chosen++) {
    // Mostly one battle's own values, or few combinations would match anything.
    const model = pick(battles);
    const filters = names
      .filter((_, bit) => chosen & (1 << bit))
      .flatMap((name) => {
        if (name === "since") return [[name, pick([model, pick(battles.slice(0, 320))]).created_at]];
        if (name === "until") return [[name, pick(battles.slice(400)).created_at]];
        const repeats = ["participant", "template", "skill", "tag"].includes(name) ? pick([[0], [0], [0, 1]]) : [0];
        return repeats.map(() => [name, pick(valuesOf[name](model)) ?? "no:such"]);
      });
    const query = new URLSearchParams([...filters, ["limit", pick([7, 50, 500])]]);
    const expected = ids(matching(battles, filters)).reverse();
    assert.deepEqual(ids(await service.items(`/v1/battles?${query}`)), expected, `${query}`);
    if (expected.length > 0) found++;
  }
  assert.ok(found > 200, `only ${found} combinations matched a battle`);

  for (const [i, item] of (await service.items("/v1/battles?limit=500")).reverse().entries()) {
    const { id, created_at, status, ruleset, seed, tags, outcome, rounds } = battles[i];
    const [party, enemy] = ["party", "enemy"].map((side) => ({
      id: battles[i][side].id ?? null,
      team: teamOf(battles[i], side),
    }));
    const absent = { arena: null, verdict: null };
    assert.deepEqual(item, { id, created_at, status, ruleset, seed, tags, outcome, rounds, party, enemy, ...absent });
  }
});

test("paging during writes repeats and skips nothing", async (t) => {
  const service = await startService(t);
  const post = async () => (await service.post("/v1/battles?events=false", duel(), { expect: 201 })).body.id;
  const before = [];
  for (let i = 0; i < 480; i++) before.unshift(await post());

  // The new battles fill the block that is being read, so the index seals it between two pages.
  const seen = [];
  const path = "/v1/battles?participant=player-17&skill=slash&limit=20";
  let { body } = await service.get(path);
  for (seen.push(...ids(body.items)); body.next; seen.push(...ids(body.items))) {
    [{ body }] = await Promise.all([service.get(`${path}&cursor=${body.next}`), post(), post(), post()]);
  }
  assert.deepEqual(seen, before);
  assert.equal((await service.items(path)).length, 480 + 23 * 3);
});

test("a filter that is misspelt or ill-formed is refused, by the list and by statistics", async (t) => {
  const service = await startService(t);
  for (const [query, message] of [
    ["particpant=ann", /did you mean 'participant'/],
    ["outcome=win", /'party', 'enemy', 'draw'/],
    ["status=done", /'finished'/],
    ["outcome=party&outcome=draw", /twice/],
    ["participant=", /'participant' must not be empty/],
    ["arena", /'arena' must not be empty/],
    ["tag=ranked", /KEY:VALUE/],
    ["ruleset=live@two", /'live@3'/],
    ["ruleset=live@0", /'live@3'/],
    ["since=yesterday", /a time such as/],
    [Array(17).fill("skill=a").join("&"), /at most 16/],
  ]) {
    for (const path of ["/v1/battles", "/v1/stats"]) {
      assert.match((await service.get(`${path}?${query}`, { expect: 422 })).body.detail, message);
    }
  }
  await service.get("/v1/battles?cursor=1", { expect: 422 });
  assert.deepEqual((await service.get("/v1/battles")).body, { items: [], next: null });
});
