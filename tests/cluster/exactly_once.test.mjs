import test from "node:test";
import { assertExactlyOnce, crashOptions, keepPort, persist, startCrashArena } from "../service/support/exactly_once.mjs";
import { psql } from "../service/support/postgres.mjs";
import { startRelay } from "./relay.mjs";
import { newDatabase, server, startNodes, untilSql } from "./support.mjs";

test("attacks are settled exactly once by three nodes that are killed, frozen and cut off, on a database that restarts", async (t) => {
  const database = newDatabase();
  const arena = await startCrashArena(t, { database });
  const relay = await startRelay(t, database);
  const start = async (url) => (await startNodes(t, 1, { database: url, ...crashOptions }))[0];
  const nodes = [arena.service, await start(database), await start(relay.database)];
  nodes.forEach(keepPort);

  // As a load balancer would, it sends no new call to a node that is frozen.
  let [calls, frozen] = [0, null];
  const route = () => {
    const awake = nodes.filter((node) => node !== frozen);
    return awake[calls++ % awake.length];
  };
  const kill = (node) => () => node.restart("SIGKILL");
  const silence = (node, begin, end) => async () => {
    for (const each of nodes) await persist(() => each.get("/readyz"));
    frozen = node;
    await begin();
    const last = psql(database, "SELECT max(seq) FROM arena_attacks");
    await untilSql(database, "SELECT count(*) FROM nodes WHERE leased_until > now()", "2");
    await untilSql(database, `SELECT count(*) FROM arena_attacks WHERE status = 'queued' AND seq <= ${last}`, "0");
    end();
    frozen = null;
  };
  const freeze = (node) => silence(node, () => node.freeze(), () => node.thaw());
  const restart = (mode) => () => {
    server.stop(mode);
    server.start();
  };
  const [a, b, c] = nodes;
  const cutOff = silence(c, relay.hold, relay.release);
  const faults = [kill(a), kill(b), freeze(a), restart("immediate"), cutOff, restart("fast"), freeze(b), kill(c)];
  await assertExactlyOnce(arena, route, faults);
});
