import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import test from "node:test";
import { fileURLToPath } from "node:url";
import { scratch } from "./support/command.mjs";
import { duel } from "./support/game.mjs";
import { scrape } from "./support/monitoring.mjs";
import { startService } from "./support/service.mjs";

const file = fileURLToPath(new URL("../../examples/deploy/alerts.yml", import.meta.url));
const rules = readFileSync(file, "utf8");

function promtool(args, cwd) {
  const { status, stdout, stderr, error } = spawnSync("promtool", args, { cwd, encoding: "utf8" });
  assert.equal(status, 0, error ?? stdout + stderr);
}

const steady = (value) => `${value}+0x40`;
const rising = (perMinute) => `0+${perMinute}x40`;
const requests = (status) => `riposte_http_requests_total{route="POST /v1/battles",status="${status}"}`;
const battles = (le) => `riposte_http_request_duration_seconds_bucket{route="POST /v1/battles",le="${le}"}`;
const commits = (le) => `riposte_commit_duration_seconds_bucket{le="${le}"}`;

/** A busy service, with as much wrong as should wake nobody. */
const healthy = {
  'up{job="riposte"}': `1 0 ${steady(1)}`,
  riposte_store_writable: `1 0 ${steady(1)}`,
  riposte_store_readable: steady(1),
  [requests(201)]: rising(1000),
  [requests(422)]: rising(100),
  [requests(503)]: rising(10),
  'riposte_queue_age_seconds{kind="attack"}': steady(30),
  'riposte_queue_age_seconds{kind="impact"}': steady(900),
  ...Object.fromEntries([battles, commits].flatMap((of) => [0.1, 0.25, 0.5, 1, "+Inf"].map((le) => [of(le), rising(1000)]))),
  riposte_http_connections_shed_total: `0 ${steady(50)}`,
  riposte_job_failures_total: steady(3),
  riposte_webhook_deliveries_total: rising(100),
  riposte_webhook_failures_total: rising(5),
  riposte_webhooks_failed: steady(0),
  riposte_webhooks_disabled: steady(0),
  riposte_cut_chains_total: steady(7),
};

const slow = (of, bounds) => Object.fromEntries(bounds.map((le) => [of(le), rising(900)]));
const troubles = [
  ["RiposteDown", { 'up{job="riposte"}': steady(0) }],
  ["RiposteStoreUnavailable", { riposte_store_writable: steady(0) }],
  ["RiposteStoreUnavailable", { riposte_store_readable: steady(0) }],
  ["RiposteFailingRequests", { [requests(503)]: rising(50) }],
  ["RiposteQueueStuck", { 'riposte_queue_age_seconds{kind="attack"}': rising(60) }],
  ["RiposteSlowBattles", slow(battles, [0.1, 0.25, 0.5])],
  ["RiposteSlowCommits", slow(commits, [0.1, 0.25])],
  ["RiposteSheddingConnections", { riposte_http_connections_shed_total: rising(1) }],
  ["RiposteJobsFailing", { riposte_job_failures_total: rising(1) }],
  ["RiposteWebhooksFailing", { riposte_webhook_deliveries_total: steady(0) }],
  ["RiposteWebhooksGivenUp", { riposte_webhooks_failed: steady(1) }],
  ["RiposteWebhookDisabled", { riposte_webhooks_disabled: steady(1) }],
  ["RiposteChainsCut", { riposte_cut_chains_total: rising(1) }],
];

/** A promtool test: under these changes, no other alert than this has fired in half an hour. */
const firing = (alert, changes) => ({
  name: alert ?? "healthy",
  interval: "1m",
  input_series: Object.entries({ ...healthy, ...changes }).map(([series, values]) => ({ series, values })),
  promql_expr_test: [
    {
      expr: 'max by (alertname) (max_over_time(ALERTS{alertstate="firing"}[30m]))',
      eval_time: "30m",
      exp_samples: alert ? [{ labels: `{alertname="${alert}"}`, value: 1 }] : [],
    },
  ],
});

test("each alert fires on its own trouble and on no other", () => {
  assert.deepEqual([...new Set(troubles.map(([alert]) => alert))], rules.match(/(?<=- alert: )\w+/g));
  promtool(["check", "rules", "--lint-fatal", file]);
  const tests = [firing(), ...troubles.map((trouble) => firing(...trouble))];
  promtool(["test", "rules", "tests.yml"], scratch({ "tests.yml": { rule_files: [file], tests } }));
});

test("the service has the series that the rules are tested on, and the manual explains each alert and metric", async (t) => {
  const service = await startService(t);
  await service.post("/v1/battles", duel(), { expect: 201 });
  await service.post("/v1/battles", {}, { expect: 422 });
  const metrics = await scrape(service);
  assert.deepEqual(
    Object.keys(healthy).filter((series) => !(series in metrics)),
    ['up{job="riposte"}', requests(503)],
  );

  const manual = readFileSync(new URL("../../docs/operate/monitoring.md", import.meta.url), "utf8");
  const families = (await service.get("/metrics")).body.match(/(?<=# TYPE )\w+/g);
  for (const name of [...families, ...troubles.map(([alert]) => alert)]) assert.ok(manual.includes(`\`${name}`), name);
});
