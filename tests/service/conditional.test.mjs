import assert from "node:assert/strict";
import test from "node:test";
import { arenaRules, startArena, team } from "./support/arena.mjs";
import { openapi, operations } from "./support/contract.mjs";
import { startReceiver } from "./support/receiver.mjs";

const holding = (etag, expect) => ({ headers: { "If-None-Match": etag }, expect });

test("every read that has an ETag gives 304 while the tag holds", async (t) => {
  const receiver = await startReceiver(t);
  const { service } = await startArena(t, { players: { ann: "fighter" }, args: ["--webhook-host", receiver.host] });
  await service.put("/v1/webhooks/game", { url: receiver.url, events: ["attack.settled"] }, { expect: 201 });
  const values = { name: "game", version: 1, arena: "pit", player: "ann", folder: "lib", file: "api.js" };
  const tagged = operations.filter(({ method, path }) => method === "GET" && openapi.paths[path].get.responses[200]?.headers?.ETag);
  assert.ok(tagged.length >= 7);
  for (const { path: pattern } of tagged) {
    const path = pattern.replace(/{(\w+)}/g, (_, name) => values[name]);
    const { etag } = (await service.get(path, { expect: 200 })).headers;
    for (const held of [etag, `W/${etag}`, `"other", ${etag}`, "*"]) {
      for (const method of ["GET", "HEAD"]) {
        const { headers, reused } = await service.call(method, path, holding(held, 304));
        assert.deepEqual([headers.etag, headers["content-length"], reused], [etag, undefined, true]);
      }
    }
    await service.get(path, holding('"other"', 200));
  }
  await service.get("/v1/rulesets/none", holding("*", 404));
  await service.get("/v1/rulesets", holding("*", 200));
});

test("any change to the answer ends its tag, and If-Match still takes a bare version", async (t) => {
  const arena = await startArena(t, { players: { ann: "fighter" } });
  const { service } = arena;
  const changes = [
    ["/v1/rulesets/game", () => service.put("/v1/rulesets/game", { ...arenaRules(), battle: { max_rounds: 9 } }, { expect: 201 })],
    [arena.path, () => arena.join("bob")],
    [arena.of("ann"), () => arena.rate("ann", 1700)],
  ];
  let etag;
  for (const [path, change] of changes) {
    ({ etag } = (await service.get(path, { expect: 200 })).headers);
    await change();
    await service.get(path, holding(etag, 200));
  }
  const defend = (template, tag, expect) => service.put(arena.of("ann"), { defense: team(template) }, { headers: { "If-Match": tag }, expect });
  await defend("giant", etag, 412);
  await defend("giant", '"1"', 200);
  await defend("statue", '"1"', 412);
  await defend("statue", '"2"', 200);
});
