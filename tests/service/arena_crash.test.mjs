import test from "node:test";
import { assertExactlyOnce, keepPort, startCrashArena } from "./support/exactly_once.mjs";

test("attacks sent twice, across kills, are each settled and read from the feed exactly once", async (t) => {
  const arena = await startCrashArena(t);
  keepPort(arena.service);
  const kills = Array.from({ length: 5 }, () => () => arena.service.restart("SIGKILL"));
  await assertExactlyOnce(arena, () => arena.service, kills);
});
