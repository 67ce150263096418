// What stands between a node and a safe commit: a pooler, a standby that is gone, and a limit on connections.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { eventually } from "../service/support/arena.mjs";
import { riposte } from "../service/support/command.mjs";
import { persist } from "../service/support/exactly_once.mjs";
import { duel, rules } from "../service/support/game.mjs";
import { begin } from "../service/support/played.mjs";
import { freePort, psql } from "../service/support/postgres.mjs";
import { inParallel } from "../service/support/upkeep.mjs";
import { newDatabase, server, startNodes, untilSql } from "./support.mjs";

/** Gives the URL that leads to the database through PgBouncer. */
async function startPooler(t, database, mode, more = "") {
  const url = new URL(database);
  const port = await freePort();
  const [users, settings] = ["users", "ini"].map((suffix) => join(server.folder, `pooler-${port}.${suffix}`));
  writeFileSync(users, `"${url.username}" "${url.password}"\n`);
  writeFileSync(settings, `[databases]\n* = host=127.0.0.1 port=${url.port}\n[pgbouncer]\nlisten_addr = 127.0.0.1
listen_port = ${port}\nunix_socket_dir =\nauth_type = md5\nauth_file = ${users}\npool_mode = ${mode}\n${more}\n`);
  const pooler = spawn("pgbouncer", [...(process.getuid() === 0 ? ["--user", "nobody"] : []), settings]);
  t.after(() => pooler.kill("SIGKILL"));
  let log = "";
  pooler.stderr.on("data", (text) => (log += text));
  await eventually(() => log.includes("process up"));
  url.port = port;
  return url.href;
}

test("a pooler that shares sessions is refused before any of them is changed, and one in session mode works", async (t) => {
  const database = newDatabase();
  for (const more of ["", "server_round_robin = 1\nmin_pool_size = 3"]) {
    const pooled = await startPooler(t, database, "transaction", more);
    for (const command of [["serve", "--port", "0"], ["keys", "create", "backend"]]) {
      const { status, stderr } = riposte([...command, "--db", pooled]);
      assert.equal(status, 1);
      assert.match(stderr, /pooler that shares sessions.*pool_mode = session/);
    }
    assert.equal(psql(pooled, "SHOW enable_seqscan; SHOW synchronous_commit"), "on\non");
  }
  const [node] = await startNodes(t, 1, { database: await startPooler(t, database, "session") });
  await node.get(`/v1/battles/${(await begin(node, duel())).id}`, { expect: 200 });
});

// The sessions start with a setting that would not wait, which no write may rely on.
for (const setting of ["on", "local"]) {
  test(`with no synchronous standby nothing is acknowledged, not even a retry (synchronous_commit ${setting})`, async (t) => {
    const database = newDatabase();
    psql(database, `ALTER DATABASE ${database.split("/").at(-1)} SET synchronous_commit = ${setting}`);
    const [node, other] = await startNodes(t, 2, { database });
    const earlier = await begin(node, duel());
    await node.put("/v1/rulesets/game", rules(), { expect: 201 });
    const needStandby = (name) => psql(server.url, `ALTER SYSTEM SET synchronous_standby_names = '${name}'; SELECT pg_reload_conf()`);
    t.after(() => needStandby(""));
    needStandby("gone");
    await untilSql(database, "SHOW synchronous_standby_names", "gone");
    await new Promise((resolve) => setTimeout(resolve, 500));

    const post = (to, expect) => to.post("/v1/battles", duel({ tags: { try: "1" } }), { headers: { "Idempotency-Key": "k" }, expect });
    assert.match((await post(node, 503)).body.detail, /standby/);
    await node.get("/readyz", { expect: 503 });
    await eventually(async () => (await other.get("/readyz")).status === 503);
    await other.get(`/v1/battles/${earlier.id}`, { expect: 200 });

    // A commit whose wait is cancelled can be read, though the standby never had it.
    const cancelWaits = () => psql(database, "SELECT pg_cancel_backend(pid) FROM pg_stat_activity WHERE wait_event = 'SyncRep'");
    const cancelling = setInterval(cancelWaits, 500);
    t.after(() => clearInterval(cancelling));
    await untilSql(database, "SELECT count(*) FROM battles", "2");
    await eventually(() => other.log.includes("go through again"));
    await post(other, 503);
    await other.put("/v1/rulesets/game", rules(), { expect: 503 });
    clearInterval(cancelling);

    needStandby("");
    assert.equal((await persist(() => post(other))).headers["idempotent-replayed"], "true");
    await eventually(async () => (await node.get("/readyz")).status === 200);
    assert.equal((await node.items("/v1/battles?tag=try:1")).length, 1);
  });
}

test("at the server's limit of connections, reads wait their turn and writes go on", async (t) => {
  psql(server.url, "CREATE ROLE modest LOGIN PASSWORD 'modest' CONNECTION LIMIT 5");
  const url = new URL(newDatabase("OWNER modest"));
  url.username = url.password = "modest";
  const [node] = await startNodes(t, 1, { database: url.href });
  const { id } = await begin(node, duel());
  await inParallel(300, (n) => (n % 10 === 0 ? begin(node, duel()) : node.get(`/v1/battles/${id}`, { expect: 200 })));
  assert.match(`${readFileSync(join(server.folder, "log"))}`, /too many connections for role "modest"/);
});

test("a dead node's claims are freed even if the clock has stepped back since its last heartbeat", async (t) => {
  const [node] = await startNodes(t, 1);
  psql(node.database, "INSERT INTO nodes VALUES (1, now() + interval '1 hour 15 seconds', now() + interval '1 hour')");
  await untilSql(node.database, "SELECT count(*) FROM nodes WHERE id = 1", "0");
  assert.equal(psql(node.database, "SELECT count(*) FROM nodes"), "1");
});
