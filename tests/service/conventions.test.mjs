import assert from "node:assert/strict";
import test from "node:test";
import { operations } from "./support/contract.mjs";
import { duel, rules } from "./support/game.mjs";
import { startService } from "./support/service.mjs";
import { exchange } from "./support/socket.mjs";

test("a body is JSON whatever its Content-Type says", async (t) => {
  const service = await startService(t);
  const body = `\ufeff${JSON.stringify(duel())}${" ".repeat(20_000)}\r\n`;
  for (const type of ["application/x-www-form-urlencoded", "multipart/form-data; boundary=x", "text/plain"]) {
    await service.post("/v1/battles", body, { headers: { "Content-Type": type }, expect: 201 });
  }
});

test("what is not JSON is a 400 that names the cause", async (t) => {
  const service = await startService(t);
  for (const [body, cause] of [
    ["", /has none/],
    ['{\n"seed": 1,}', /not JSON.*line 2, column 11/],
    ['{"seed": 1, "seed": 2}', /duplicate key 'seed'/],
    ["[".repeat(200_000), /too deep/],
    ["{}\0junk", /NUL/],
    ['{"seed": 1e999}', /too large/],
    ['"\\ud800"', /surrogate/],
    [Buffer.from('{"\xff": 1}', "latin1"), /UTF-8/],
  ]) {
    assert.match((await service.post("/v1/battles", body, { expect: 400 })).body.detail, cause);
  }
});

test("a number is never rounded or wrapped into a whole one", async (t) => {
  const service = await startService(t);
  for (const format of [4294967297, 1.9, true, "1"]) {
    const { body } = await service.put("/v1/rulesets/game", { ...rules(), format }, { expect: 422 });
    assert.equal(body.errors[0].pointer, "/format");
  }
});

test("a body has a limit on its values, which the text of its strings does not count toward", async (t) => {
  const service = await startService(t, { args: ["--max-values", "100"] });
  await service.post("/v1/battles", duel({ tags: { note: `\\"${",[{".repeat(40)}` } }), { expect: 201 });
  await service.post("/v1/battles", Array(99).fill(0), { expect: 422 });
  assert.match((await service.post("/v1/battles", Array(100).fill(0), { expect: 413 })).body.detail, /limit is 100/);
});

test("an object of many keys is read whole, and a repeat among them is found", async (t) => {
  const members = Array.from({ length: 50_000 }, (_, i) => `"${50_000 - i}":{}`);
  const { body } = await (await startService(t)).post("/v1/battles", `{${members},"7":1}`, { expect: 400 });
  assert.match(body.detail, /duplicate key '7'/);
});

test("JSON of the wrong shape is a 422", async (t) => {
  const service = await startService(t);
  for (const body of ["null", "7", '"x"', "[]", '{"party": 1, "enemy": []}']) {
    await service.post("/v1/battles", body, { expect: 422 });
    await service.put("/v1/rulesets/game", body, { expect: 422 });
  }
});

test("every fault in a query is listed", async (t) => {
  const service = await startService(t);
  const details = async (answer) => (await answer).body.errors.map(({ detail }) => detail);

  assert.deepEqual(await details(service.get("/v1/rulesets?limt=1&limit=501&cursor=&cursor=", { expect: 422 })), [
    "unknown query parameter 'limt'; did you mean 'limit'?",
    "query parameter 'limit' must be a whole number from 1 to 500, not '501'",
    "query parameter 'cursor' is given twice",
  ]);
  assert.deepEqual(await details(service.put("/v1/rulesets/game?dry_run", rules(), { expect: 422 })), [
    "query parameter 'dry_run' must be true or false, not ''",
  ]);
});

test("bytes that are not UTF-8 reach no answer, on any route", async (t) => {
  const service = await startService(t);
  const statusOf = async (...line) => (await exchange(service, ...line, ["Connection: close"]))[0].status;
  for (const { method, path } of operations) {
    const filled = (value) => path.replace(/{\w+}/g, value);
    for (const bad of ["\xff", "%ff", "%c0%af", "%ed%a0%80", "%f4%90%80%80", "%e2%82", "\xc3%a9", "%00", "%zz", "%"]) {
      // One raw byte and one encoded do make a character, so that path is merely unknown.
      assert.equal(await statusOf(method, `/${bad}${filled("1")}`), bad === "\xc3%a9" ? 404 : 400);
      if (bad === "\xc3%a9") continue;
      if (path.includes("{")) assert.equal(await statusOf(method, filled(bad)), 400);
      assert.equal(await statusOf(method, `${filled("1")}?${bad}=1&cursor=${bad}&events=${bad}`), 422);
    }
  }
  assert.equal(await statusOf("\xff", "/healthz"), 400);
});

test("an unknown path is a 404, and a method that the path does not take a 405", async (t) => {
  const service = await startService(t);
  await service.get("/v1/battle", { expect: 404 });
  await service.get(`/v1/${"a/".repeat(4000)}`, { expect: 404 });
  assert.equal((await service.call("DELETE", "/v1/rulesets/game", { expect: 405 })).headers.allow, "GET, PUT");
});

test("HEAD gives GET's headers", async (t) => {
  const service = await startService(t);
  const headers = { "X-Request-Id": "same" };
  const head = await service.call("HEAD", "/readyz", { headers, expect: 200 });
  const get = await service.get("/readyz", { headers });
  assert.deepEqual([head.headers, get.reused], [get.headers, true]);
});
