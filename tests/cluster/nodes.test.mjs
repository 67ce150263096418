import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import test from "node:test";
import { keys, makeKey } from "../service/support/access.mjs";
import { eventually, startArena } from "../service/support/arena.mjs";
import { scratch } from "../service/support/command.mjs";
import { sql } from "../service/support/database.mjs";
import { duel, rules } from "../service/support/game.mjs";
import { begin, choose, match, playOut, playRules, send } from "../service/support/played.mjs";
import { startReceiver } from "../service/support/receiver.mjs";
import { inParallel } from "../service/support/upkeep.mjs";
import { newDatabase, startNodes } from "./support.mjs";

const players = { ann: "giant", bob: "fighter" };

test("nodes that start together migrate once, and store the ruleset that they load once", async (t) => {
  const folder = scratch({ "rules.json": rules() });
  const nodes = await startNodes(t, 6, { folder, args: ["--load", "game=rules.json"] });
  assert.equal(nodes.filter(({ log }) => /is now version 1/.test(log)).length, 1);
  assert.equal(sql(nodes[0], "SELECT * FROM riposte_format; SELECT count(*) FROM ruleset_versions"), "2|0\n1");
});

test("a new version of a ruleset holds on every node at once, and versions put together are all kept", async (t) => {
  const nodes = await startNodes(t, 2);
  for (let version = 1; version <= 4; version++) {
    await nodes[version % 2].put("/v1/rulesets/game", rules(version), { expect: 201 });
    assert.equal((await begin(nodes[1 - (version % 2)], duel({ ruleset: "game" }))).ruleset.version, version);
  }
  await inParallel(20, (n) => nodes[n % 2].put("/v1/rulesets/game", rules(10 + n), { expect: 201 }));
  assert.equal((await nodes[0].items("/v1/rulesets/game/versions")).length, 24);
});

test("an API key holds on every node once it is made, and on none once it is revoked", async (t) => {
  const nodes = await startNodes(t, 2);
  const everyNodeGives = (status, options) =>
    Promise.all(nodes.map((node) => eventually(async () => (await node.get("/v1/rulesets", options)).status === status)));
  const key = makeKey(nodes[0], "backend", "play");
  for (const node of nodes) await node.post("/v1/battles", duel(), { ...key, expect: 201 });
  await everyNodeGives(401);
  assert.equal(keys(nodes[0], "revoke", "backend").status, 0);
  await everyNodeGives(401, key);
});

test("a key's rate limit is each node's own", async (t) => {
  const nodes = await startNodes(t, 2, { time: "2030-01-01T00:00:00Z" });
  const key = makeKey(nodes[0], "slow", "read", "--rate", "1");
  for (const node of nodes) for (const expect of [200, 429]) await node.get("/v1/rulesets", { ...key, expect });
});

test("retries that reach several nodes together make one battle", async (t) => {
  const nodes = await startNodes(t, 2);
  for (let key = 0; key < 10; key++) {
    const options = { headers: { "Idempotency-Key": `${key}` }, expect: 201 };
    const answers = await Promise.all(Array.from({ length: 8 }, (_, n) => nodes[n % 2].post("/v1/battles", duel(), options)));
    assert.equal(new Set(answers.map(({ bytes }) => `${bytes}`)).size, 1);
  }
  assert.equal(sql(nodes[0], "SELECT count(*) FROM battles"), "10");
});

test("a battle whose commands go to the nodes in turn ends as it does on one", async (t) => {
  const nodes = await startNodes(t, 2);
  const alone = await playOut(nodes[0], await begin(nodes[0], match("commands", "commands")));
  let battle = await begin(nodes[0], match("commands", "commands"));
  for (let n = 1; battle.status === "waiting"; n++) battle = await send(nodes[n % 2], battle, choose(battle.waiting[0]));
  assert.ok(alone.commands.length > 4);
  assert.equal(battle.digest, alone.battle.digest);
});

test("commands that reach two nodes together take turns", async (t) => {
  const nodes = await startNodes(t, 2);
  const request = match("commands", "commands", { ruleset: playRules({ choices: "round_start" }) });
  for (let n = 0; n < 10; n++) {
    const [battle, other] = [await begin(nodes[0], request), await begin(nodes[1], request)];
    assert.equal(battle.waiting.length, 2);
    await Promise.all(nodes.map((node, side) => send(node, battle, choose(battle.waiting[side]))));

    const twice = nodes.map((node) => node.post(`/v1/battles/${other.id}/commands`, choose(other.waiting[0])));
    assert.deepEqual((await Promise.all(twice)).map(({ status }) => status).sort(), [200, 409]);
  }
});

// With no word from the other node, each of these waits would last until the next look, 5 seconds on.
test("a call that waits on one node hears of a settlement on another", { timeout: 120_000 }, async (t) => {
  const database = newDatabase();
  const { fight } = await startArena(t, { database, players, args: ["--job-threads", "0"] });
  await startNodes(t, 1, { database });
  for (let n = 1; n <= 30; n++) assert.equal((await fight("ann", "bob")).settlement, n);
});

test("deadlines and a season's end outlive their node, and each event is delivered once", async (t) => {
  const receiver = await startReceiver(t);
  const options = { database: newDatabase(), time: "2030-01-01T00:00:00Z", args: ["--webhook-host", receiver.host] };
  const settings = { seasons: { ends_at: "2030-01-02T00:00:00Z" } };
  const { service, path } = await startArena(t, { players, settings, ...options });
  await service.put("/v1/webhooks/backend", { url: receiver.url }, { expect: 201 });
  await inParallel(40, () => begin(service, match("commands", "auto", { timeout_seconds: 60 })));
  await service.stop("SIGKILL");

  const nodes = await startNodes(t, 3, { ...options, folder: service.folder });
  nodes[0].setTime("2030-01-03T00:00:00Z");
  await eventually(() => receiver.got.length >= 41 && sql(service, "SELECT count(*) FROM webhook_deliveries") === "0");
  assert.equal(receiver.got.length, 41);
  assert.equal((await nodes[1].items("/v1/battles/finished")).length, 40);
  assert.equal((await nodes[2].items(`${path}/seasons`)).length, 2);
  for (const { log } of nodes) assert.doesNotMatch(log, /failed|can't/);
});

test("a node whose own clock is wrong goes by the database's", async (t) => {
  const preload = execFileSync("faketime", ["-m", "-f", "+0", "printenv", "LD_PRELOAD"], { encoding: "utf8" }).trim();
  const env = { LD_PRELOAD: preload, FAKETIME: "+400d", FAKETIME_DONT_FAKE_MONOTONIC: "1" };
  const DAY = 86_400_000;
  assert.ok(execFileSync("/bin/date", ["+%s"], { env }) * 1000 > Date.now() + 399 * DAY);

  const [node] = await startNodes(t, 1, { env });
  const battle = await begin(node, match("commands"));
  assert.ok(Math.abs(Date.parse(battle.created_at) - Date.now()) < DAY, battle.created_at);
});

test("requests share few connections, however many come at once", async (t) => {
  const [node] = await startNodes(t, 1, { args: ["--db-connections", "2"] });
  await inParallel(200, async () => node.get(`/v1/battles/${(await begin(node, duel())).id}`, { expect: 200 }));
  const sessions = "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND application_name ^@ 'riposte'";
  // Beside the readers: the writer, the heartbeat and the listener.
  await eventually(() => Number(sql(node, sessions)) <= 2 + 3);
});
