import assert from "node:assert/strict";
import test from "node:test";
import { duel, rules } from "./support/game.mjs";
import { startService } from "./support/service.mjs";

test("the console's files are served under a strict policy, and no other built-in file is", async (t) => {
  const service = await startService(t);
  const { body, headers } = await service.get("/", { expect: 200 });
  assert.match(headers["content-security-policy"], /^default-src 'none'; script-src 'self'; style-src 'self';.*require-trusted-types-for 'script'/);
  const files = [...body.matchAll(/(?:src|href)="(console\/[^"]+)"/g)];
  assert.ok(files.length > 0);
  for (const [, file] of files) await service.get(`/${file}`, { expect: 200 });
  for (const path of ["/console/lib/none.js", "/console/..%2Fschema/battle.schema.json"]) await service.get(path, { expect: 404 });
});

test("each example can be posted as it is", async (t) => {
  const service = await startService(t);
  const { items } = (await service.get("/v1/examples", { expect: 200 })).body;
  assert.deepEqual(items.map(({ name }) => name), ["card-duel", "deckbuilder", "dungeon", "gacha", "party-rpg", "starter", "tactics"]);
  for (const { battle } of items) await service.post("/v1/battles?events=false", battle, { expect: 201 });
});

test("a scene has the sides, the encounter however it was chosen, and the rules, even while the battle waits", async (t) => {
  const service = await startService(t);
  const sceneOf = async (changes) => {
    const { id } = (await service.post("/v1/battles", duel(changes), { expect: 201 })).body;
    return (await service.get(`/v1/battles/${id}/scene`, { expect: 200 })).body;
  };
  assert.deepEqual(await sceneOf({ party: { ...duel().party, control: "commands" } }), {
    party: { id: "player-17", control: "commands" },
    enemy: { id: null, control: "auto" },
    encounter: null,
    ruleset: rules(),
  });
  const [hall, pit, yard] = ["P.E", "P..E", "P...E"].map((row) => ({ grid: [row] }));
  const ruleset = { ...rules(), battle: { encounter: "hall" }, encounters: { hall, pit } };
  for (const [encounter, expected] of [[undefined, hall], ["pit", pit], [yard, yard]]) {
    assert.deepEqual((await sceneOf({ ruleset, encounter })).encounter, expected);
  }
  await service.get("/v1/battles/nothing/scene", { expect: 404 });
});
