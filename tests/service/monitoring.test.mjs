import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import test from "node:test";
import { eventually, sql, startArena, workQueue } from "./support/arena.mjs";
import { sqliteOnly } from "./support/database.mjs";
import { duel, rules } from "./support/game.mjs";
import { lineFor, logLines, scrape, untilMetric } from "./support/monitoring.mjs";
import { begin, match, playOut } from "./support/played.mjs";
import { startReceiver } from "./support/receiver.mjs";
import { startService } from "./support/service.mjs";
import { exchange } from "./support/socket.mjs";

const players = { "secret-ann": "giant", "secret-bob": "fighter" };

test("each request has one line of JSON in the log, under the id that its answer carries", async (t) => {
  const service = await startService(t);
  const created = await service.post("/v1/battles", duel(), { expect: 201 });
  const { time, ms, ...line } = await lineFor(service, created);
  assert.match(time, /^\d{4}-\d\d-\d\dT[\d:.]{12}Z$/);
  assert.ok(ms > 0);
  assert.deepEqual(line, {
    level: "info",
    message: "request",
    request_id: created.headers["x-request-id"],
    route: "POST /v1/battles",
    id: created.body.id,
    status: 201,
    bytes_in: JSON.stringify(duel()).length,
    bytes_out: created.bytes.length,
    peer: "127.0.0.1",
  });

  const errors = [
    await service.post("/v1/battles", {}, { headers: { "X-Request-Id": "trace-7" }, expect: 422 }),
    await service.get("/no/such/path", { headers: { "X-Request-Id": '"},{"forged":"' }, expect: 404 }),
    await service.get("/v1/battles/%0A%22", { expect: 404 }),
    ...(await exchange(service, "\xff", "/ \x1b[2J")),
  ];
  const waited = await service.get("/v1/battles/finished?wait=1");
  await service.stop();
  for (const { headers, body } of errors) assert.equal(body.request_id, headers["x-request-id"]);
  assert.equal(errors[0].body.request_id, "trace-7");
  const lines = logLines(service).filter(({ message }) => message === "request");
  const sorted = (pairs) => pairs.map(String).sort();
  assert.deepEqual(
    sorted(lines.map(({ request_id, status }) => [request_id, status])),
    sorted([created, ...errors, waited].map(({ headers, status }) => [headers["x-request-id"], status])),
  );
  assert.equal(new Set(lines.map(({ request_id }) => request_id)).size, 6);
});

test("a failure's cause is in its line of the log, and not in its answer", async (t) => {
  const service = await startService(t);
  sql(service, "DROP TABLE ruleset_versions; DROP TABLE webhook_deliveries");
  const answer = await service.get("/readyz", { expect: 500 });
  const { level, error } = await lineFor(service, answer);
  assert.deepEqual([level, /no such table|does not exist/.test(error)], ["error", true]);
  assert.doesNotMatch(JSON.stringify([answer.body, answer.headers]), /no such table|does not exist/);
  assert.equal((await scrape(service)).riposte_store_readable, 0);
});

test("a log that nobody reads holds up no request, not even one that fails", { timeout: 300_000 }, async (t) => {
  const service = await startService(t);
  service.process.stderr.pause();
  const headers = { "X-Request-Id": "x".repeat(64) };
  for (let i = 0; i < 2000; i++) await service.get("/healthz", { headers, expect: 200 });
  sql(service, "DROP TABLE ruleset_versions");
  const failed = await service.get("/v1/rulesets", { expect: 500 });
  assert.ok(logLines(service).length < 2000);
  service.process.stderr.resume();
  assert.equal((await lineFor(service, failed)).level, "error");
  assert.equal(logLines(service).filter(({ route }) => route === "GET /healthz").length, 2000);
});

test("the metrics pass promtool, count what happened, and like the log name no player", async (t) => {
  const time = Date.parse("2030-01-01T00:00:00Z");
  const { service, send, player, result } = await startArena(t, { players, time, env: { RIPOSTE_JOB_THREADS: "0" } });
  await player("secret-ann");
  await service.get("/secret-ann", { expect: 404 });
  await service.call("TRACE", "/v1/arenas/pit/players/secret-bob", { expect: 405 });
  await send("secret-ann", "secret-bob");
  service.setTime(time + 30_000);
  const { id } = await send("secret-bob", "secret-ann");
  service.setTime(time + 90_000);

  const { body } = await service.get("/metrics");
  const check = spawnSync("promtool", ["check", "metrics"], { input: body, encoding: "utf8" });
  assert.deepEqual([check.status, check.stdout, check.stderr], [0, "", ""]);
  assert.doesNotMatch(body, /secret|TRACE/);
  const attacks = 'route="POST /v1/arenas/{arena}/attacks"';
  const metrics = await scrape(service);
  for (const [series, value] of Object.entries({
    [`riposte_http_requests_total{${attacks},status="202"}`]: 2,
    [`riposte_http_request_duration_seconds_count{${attacks}}`]: 2,
    [`riposte_http_request_duration_seconds_bucket{${attacks},le="+Inf"}`]: 2,
    'riposte_http_requests_total{route="none",status="404"}': 1,
    'riposte_queue_depth{kind="attack"}': 2,
    'riposte_queue_age_seconds{kind="attack"}': 90,
    'riposte_queue_depth{kind="impact"}': 0,
    riposte_battles_total: 0,
  })) {
    assert.equal(metrics[series], value, series);
  }
  // The ranks are added up in the background, in commits of their own.
  assert.ok(metrics.riposte_commit_duration_seconds_count >= 5 && metrics.riposte_writes_total >= 6);
  for (const series of ["riposte_commit_duration_seconds_sum", "process_resident_memory_bytes", "process_open_fds"]) {
    assert.ok(metrics[series] > 0, series);
  }

  await workQueue(service, true);
  await result(id);
  await untilMetric(service, 'riposte_queue_depth{kind="attack"}', (depth) => depth === 0);
  assert.equal((await scrape(service)).riposte_battles_total, 2);
  assert.doesNotMatch(service.log, /secret/);
});

test("cut chains are counted, and so is a played battle once it ends", async (t) => {
  const service = await startService(t);
  const ruleset = { ...rules(), battle: { max_chain: 3 } };
  ruleset.buffs = { thorns: { triggers: [{ on: "damage", target: "self", actions: [{ action: "damage", amount: 1, to: "event.source" }] }] } };
  ruleset.templates.fighter.passives = ["thorns"];
  const { body } = await service.post("/v1/battles", duel({ ruleset }), { expect: 201 });
  const cuts = body.events.filter(({ type }) => type === "chain_cut").length;
  assert.ok(cuts > 1);
  await playOut(service, await begin(service, match("commands")));
  const metrics = await scrape(service);
  assert.deepEqual([metrics.riposte_cut_chains_total, metrics.riposte_battles_total], [cuts, 2]);
});

test("webhook events are counted as they fail, are given up on and arrive", async (t) => {
  let status = 500;
  const { host } = await startReceiver(t, (response) => response.writeHead(status).end());
  const time = Date.parse("2030-01-01T00:00:00Z");
  const { service, fight } = await startArena(t, { players, time, args: ["--webhook-host", host] });
  await service.put("/v1/webhooks/backend", { url: `http://${host}/` }, { expect: 201 });
  const counts = async () => {
    const metrics = await scrape(service);
    return ["s_pending", "s_failed", "_failures_total", "_deliveries_total"].map((end) => metrics[`riposte_webhook${end}`]);
  };

  await fight("secret-ann", "secret-bob");
  for (let attempt = 1; attempt <= 10; attempt++) {
    await untilMetric(service, "riposte_webhook_failures_total", (count) => count === attempt);
    assert.deepEqual(await counts(), attempt < 10 ? [1, 0, attempt, 0] : [0, 1, 10, 0]);
    service.setTime(time + attempt * 2 * 86_400_000);
  }
  status = 200;
  await service.post("/v1/webhooks/backend/retry");
  await untilMetric(service, "riposte_webhook_deliveries_total", (count) => count === 1);
  assert.deepEqual(await counts(), [0, 0, 10, 1]);
});

test("/readyz fails while the disk is full, and recovers with no write from a caller", sqliteOnly, async (t) => {
  const service = await startService(t, { launcher: ["env", "--ignore-signal=XFSZ"] });
  const limit = (size) => execFileSync("prlimit", ["--pid", `${service.process.pid}`, `--fsize=${size}:`]);
  await service.get("/readyz", { expect: 200 });
  limit(1);
  await service.post("/v1/battles", duel(), { expect: 503 });
  assert.match((await service.get("/readyz", { expect: 503 })).body.detail, /takes no writes/);
  await service.get("/healthz", { expect: 200 });
  await untilMetric(service, "riposte_commit_failures_total", (count) => count >= 2);
  assert.equal((await scrape(service)).riposte_store_writable, 0);

  limit("unlimited");
  await eventually(async () => (await service.get("/readyz")).status === 200);
  assert.equal((await scrape(service)).riposte_store_writable, 1);
});
