import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import test from "node:test";
import { fileURLToPath } from "node:url";
import { scratch } from "./support/command.mjs";
import { assertSchema, checkAnswer, openapi, operations } from "./support/contract.mjs";
import { duel, rules } from "./support/game.mjs";
import { startService } from "./support/service.mjs";

test("the served document stands alone and is valid OpenAPI", async (t) => {
  const { body, bytes } = await (await startService(t)).get("/openapi.json");
  assert.deepEqual(body, openapi);
  assert.doesNotMatch(`${bytes}`, /"\$ref":"[^#]/);

  const redocly = fileURLToPath(new URL("../../node_modules/.bin/redocly", import.meta.url));
  const file = join(scratch({ "openapi.json": bytes }), "openapi.json");
  const env = { ...process.env, REDOCLY_TELEMETRY: "off", REDOCLY_SUPPRESS_UPDATE_NOTICE: "true" };
  const lint = spawnSync(redocly, ["lint", "--format", "stylish", file], { env, encoding: "utf8" });
  assert.equal(lint.status, 0, lint.stdout + lint.stderr);
});

// tests/store/router_test.cpp shows the converse: a route that the document lacks stops the service from starting.
test("every operation in the document reaches a route, which checks its query", async (t) => {
  const service = await startService(t);
  for (const { method, path } of operations) {
    const { body } = await service.call(method, `${path.replace(/{\w+}/g, "1")}?no_such=1`, { expect: 422 });
    assert.match(body.detail, /unknown query parameter 'no_such'/);
  }
});

test("the schemas accept real documents and refuse wrong ones", async (t) => {
  const answer = await (await startService(t)).post("/v1/battles", duel());
  assertSchema("ruleset", rules());
  assertSchema("request", duel());
  assert.throws(() => assertSchema("request", duel({ ruleset: { ...rules(), skils: {} } })));

  for (const change of [{ id: null }, { extra: 1 }, { units: [{}] }, { events: [{ type: "dance" }] }]) {
    const bytes = Buffer.from(JSON.stringify({ ...answer.body, ...change }));
    assert.throws(() => checkAnswer("POST", "/v1/battles", { ...answer, bytes }), /not as/);
  }
});
