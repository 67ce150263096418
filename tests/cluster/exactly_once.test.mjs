import test from "node:test";
import { assertExactlyOnce, crashOptions, keepPort, persist, startCrashArena } from "../service/support/exactly_once.mjs";
import { psql } from "../service/support/postgres.mjs";
import { newDatabase, server, startNodes, untilSql } from "./support.mjs";

test("attacks are settled exactly once by two nodes that are killed and frozen, on a database that restarts", async (t) => {
  const database = newDatabase();
  const arena = await startCrashArena(t, { database });
  const nodes = [arena.service, ...(await startNodes(t, 1, { database, ...crashOptions }))];
  nodes.forEach(keepPort);

  // As a load balancer would, it sends no new call to a node that is frozen.
  let [calls, frozen] = [0, null];
  const route = () => {
    const awake = nodes.filter((node) => node !== frozen);
    return awake[calls++ % awake.length];
  };
  const kill = (node) => () => node.restart("SIGKILL");
  const freeze = (node) => async () => {
    const other = nodes.find((each) => each !== node);
    await persist(() => other.get("/readyz"));
    frozen = node;
    node.process.kill("SIGSTOP");
    const last = psql(database, "SELECT max(seq) FROM arena_attacks");
    await untilSql(database, "SELECT count(*) FROM nodes WHERE leased_until > now()", "1");
    await untilSql(database, `SELECT count(*) FROM arena_attacks WHERE status = 'queued' AND seq <= ${last}`, "0");
    node.process.kill("SIGCONT");
    frozen = null;
  };
  const restart = (mode) => () => {
    server.stop(mode);
    server.start();
  };
  const [a, b] = nodes;
  const faults = [kill(a), kill(b), freeze(a), restart("immediate"), kill(a), restart("fast"), freeze(b), kill(b)];
  await assertExactlyOnce(arena, route, faults);
});
