// The npm package's client, against the real service, through a proxy that can lose its answers.
import assert from "node:assert/strict";
import { once } from "node:events";
import http from "node:http";
import test from "node:test";
import { arenaRules, team } from "../service/support/arena.mjs";
import { riposte, scratch } from "../service/support/command.mjs";
import { openapi } from "../service/support/contract.mjs";
import { startService } from "../service/support/service.mjs";
import { chineseWithoutSeed, importNpm } from "./support.mjs";

const { createService, ServiceError } = await importNpm();
const duel = (control) => ({ ruleset: "游戏", party: { ...team(), control }, enemy: { units: [{ id: "wolf", template: "fighter" }] } });

/** Each request takes the next of `mishaps`, if any is left: `lose` the answer, `stall`, or a status to answer with. */
async function setUp(t, options = {}, serviceOptions = {}) {
  const service = await startService(t, serviceOptions);
  const mishaps = [];
  const seen = [];
  const proxy = http.createServer((request, response) => {
    const mishap = mishaps.shift();
    seen.push(request);
    if (mishap === "stall") return;
    if (typeof mishap === "number") return response.writeHead(mishap, { "Retry-After": "0" }).end("<html>");
    const { method, url, headers } = request;
    const onward = http.request(service.url + url.replace("/behind", ""), { method, headers: { ...headers, host: "localhost" } });
    onward.on("response", (answer) => (mishap === "lose" ? response.destroy() : answer.pipe(response.writeHead(answer.statusCode, answer.headers))));
    request.pipe(onward.on("error", () => response.destroy()));
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  t.after(() => proxy.close().closeAllConnections());
  const url = `http://127.0.0.1:${proxy.address().port}/behind/`;
  const client = createService({ url, ...options });
  await client.putRuleset({ name: "游戏", body: arenaRules() });
  seen.length = 0;
  return { service, url, client, mishaps, seen };
}

test("it has a method for each route of the API", () => {
  const client = createService({ url: "http://127.0.0.1" });
  const routes = Object.entries(openapi.paths).filter(([path]) => path.startsWith("/v1/"));
  const names = routes.flatMap(([, methods]) => Object.values(methods).flatMap(({ operationId }) => operationId ?? []));
  assert.deepEqual(Object.keys(client).sort(), [...names, "send", "follow"].sort());
});

test("a post whose answer is lost is sent again with the same key, and makes one battle", async (t) => {
  const { client, mishaps, seen } = await setUp(t);
  mishaps.push("lose", 502, "lose");
  const { headers, body } = await client.send("createBattle", { body: duel() });
  assert.equal(headers.get("Idempotent-Replayed"), "true");
  await client.createBattle({ body: duel(), events: false });
  const keys = seen.map((request) => request.headers["idempotency-key"]);
  assert.deepEqual(keys.map((key) => key === keys[0]), [true, true, true, true, false]);
  const { items } = await client.listBattles();
  assert.deepEqual([items.length, items.filter(({ id }) => id === body.id).length], [2, 1]);

  const ownKey = { body: duel(), idempotencyKey: "玩家-17" };
  assert.equal((await client.createBattle(ownKey)).id, (await client.createBattle(ownKey)).id);
});

test("it gives up after its attempts, at a refusal, at a timeout and when it is aborted", async (t) => {
  const { url, client, mishaps, seen } = await setUp(t, { attempts: 2 });
  mishaps.push(503, 503);
  await assert.rejects(client.listBattles(), (error) => error instanceof ServiceError && error.status === 503 && !error.problem);
  await assert.rejects(client.createBattle({ body: { ...duel(), ruleset: "无" } }), ({ status, problem }) => {
    return status === 422 && problem.errors[0].pointer === "/ruleset";
  });
  assert.equal(seen.length, 3);

  mishaps.push("stall");
  await assert.rejects(client.listBattles({ signal: AbortSignal.timeout(200) }), { name: "TimeoutError" });
  mishaps.push("stall", "stall", "stall");
  await assert.rejects(createService({ url, attempts: 2, timeoutSeconds: 0.2 }).listBattles(), /no answer in 0.2 s/);
});

test("parameters go into the path, the query and the headers", async (t) => {
  const { client } = await setUp(t);
  const tags = { 模式: "a&b=c", stage: "3" };
  const { id } = await client.createBattle({ body: { ...duel(), tags } });
  await client.createBattle({ body: { ...duel(), tags: { stage: "3" } } });
  assert.deepEqual((await client.listBattles({ tag: ["模式:a&b=c", "stage:3"] })).items.map((battle) => battle.id), [id]);
  assert.match(await client.getBattleText({ id }), /knight/);

  await client.putArena({ arena: "pit", body: { ruleset: "游戏" } });
  const player = { arena: "pit", player: "李/逍?遥" };
  const { headers } = await client.send("putPlayer", { ...player, body: { defense: team() } });
  await assert.rejects(client.removePlayer({ ...player, ifMatch: '"99"' }), { status: 412 });
  assert.equal(await client.removePlayer({ ...player, ifMatch: headers.get("ETag") }), null);
  for (const wrong of ["..", "", undefined]) await assert.rejects(client.removePlayer({ arena: "pit", player: wrong }), RangeError);

  const issued = await client.createBattle({ body: chineseWithoutSeed() });
  assert.match((await client.send("getBattleInput", { id: issued.id })).text, /1234567890123\.456789/);
});

test("it sends its API key", async (t) => {
  const folder = scratch();
  const key = riposte(["keys", "create", "backend", "--scope", "admin", "--db", "riposte.db"], { cwd: folder }).stdout.trim();
  const { service } = await setUp(t, { key }, { folder });
  await assert.rejects(createService({ url: service.url }).listBattles(), { status: 401 });
});

test("a feed is followed from its cursor, across pages and an outage, until it is aborted", async (t) => {
  const { service, client, mishaps } = await setUp(t, { attempts: 1 });
  const finish = async () => {
    const { body } = await service.post("/v1/battles", duel("commands"), { expect: 201 });
    await service.post(`/v1/battles/${body.id}/commands`, { side: "party", surrender: true }, { expect: 200 });
    return body.id;
  };
  const nextIds = async (pages) => (await pages.next()).value.items.map(({ id }) => id);
  await finish();
  const { value: first } = await client.follow("listFinishedBattles").next();
  const ids = [await finish(), await finish(), await finish()];

  const stopper = new AbortController();
  const pages = client.follow("listFinishedBattles", { cursor: first.resume, limit: 2, signal: stopper.signal });
  assert.deepEqual([await nextIds(pages), await nextIds(pages)], [ids.slice(0, 2), ids.slice(2)]);
  mishaps.push(502, 503);
  const awaited = nextIds(pages);
  await service.restart("SIGKILL");
  assert.deepEqual([await finish()], await awaited);
  const last = pages.next();
  stopper.abort();
  assert.equal((await last).done, true);
  await assert.rejects(client.follow("listFinishedBattles", { cursor: "nonsense" }).next(), { status: 422 });
});
