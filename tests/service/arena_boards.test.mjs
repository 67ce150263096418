// Leaderboards that change while they are read, seasons that are closing, and ladders that lose a player.
import assert from "node:assert/strict";
import test from "node:test";
import { eventually, startArena, workQueue } from "./support/arena.mjs";
import { beside, inParallel, prune } from "./support/upkeep.mjs";

const fighters = (...ids) => Object.fromEntries(ids.map((id) => [id, "fighter"]));
const ladder = { rating: { system: "ladder" } };
const rungs = async (arena) => (await arena.board()).map(({ player, rating }) => `${rating} ${player}`);
const remove = ({ service, of }, id) => service.call("DELETE", of(id), { expect: 204 });
const ban = ({ service, of }, id, method = "PUT") => service.call(method, `${of(id)}/ban`, { expect: 200 });

/** Walks the leaderboard a row at a time, with one of the changes after each page. */
async function walk({ service, path }, changes, query = "") {
  const pages = [];
  for (let cursor = ""; cursor !== null; cursor = pages.at(-1).next) {
    pages.push((await service.get(`${path}/leaderboard?limit=1${query}&cursor=${cursor}`, { expect: 200 })).body);
    await changes.shift()?.();
  }
  assert.deepEqual(changes, []);
  assert.ok(pages.every((page) => page.season === pages[0].season && page.final === pages[0].final));
  return pages.flatMap((page) => page.items);
}

for (const system of ["elo", "glicko2", "ladder"]) {
  test(`${system}: one walk shows each player once, as of its first page`, async (t) => {
    const players = { ...fighters("a", "b", "c", "d", "e", "f", "g", "hidden"), giant: "giant" };
    const arena = await startArena(t, { players, settings: { rating: { system } } });
    await arena.fight("c", "d");
    await ban(arena, "hidden");
    const before = await arena.board();
    const changes = [
      () => arena.fight("giant", before[0].player),
      () => arena.rate(before[7].player, system === "ladder" ? 1 : 2500),
      () => Promise.all([arena.join("newcomer", "fighter"), ban(arena, "hidden", "DELETE")]),
      () => Promise.all([ban(arena, before[5].player), arena.join(before[4].player, "fighter", { bot: true })]),
      () => remove(arena, before[6].player),
      () => arena.service.post(`${arena.path}/seasons/1/end?wait=60`, undefined, { expect: 200 }),
    ];
    assert.deepEqual(await walk(arena, changes), before);
    assert.deepEqual(await walk(arena, [], "&season=1"), await arena.board("season=1"));
    assert.notDeepEqual(await arena.board("season=1"), before);
    assert.ok((await arena.history("hidden")).every(({ kind }) => kind !== "listing"));
  });
}

test("a walk that starts around a player holds too, and one whose past was pruned is refused", async (t) => {
  const arena = await startArena(t, { players: fighters("a", "b", "c", "d"), time: "2024-01-01T00:00:00Z" });
  const { service, path } = arena;
  const before = await arena.board();
  assert.deepEqual(await walk(arena, [() => arena.rate("a", 1), () => arena.rate("d", 3000)], "&around=b"), before.slice(1));

  const { next } = (await service.get(`${path}/leaderboard?limit=1`)).body;
  await arena.rate("b", 5000);
  await prune(service, "2024-02-01T00:00:00Z");
  assert.match((await service.get(`${path}/leaderboard?cursor=${next}`, { expect: 410 })).body.detail, /no cursor/);
  assert.deepEqual((await walk(arena, [() => arena.rate("a", 9000)])).map((row) => row.player), ["b", "d", "c", "a"]);
});

test("a player who is banned or removed while a season closes is not in its final standings", async (t) => {
  const arena = await startArena(t, { players: fighters("cheat", "leaver", "cleared", "ann") });
  const { service, path } = arena;
  await workQueue(service, false);
  await service.post(`${path}/seasons/1/end?wait=0`, undefined, { expect: 202 });
  await arena.join("late", "fighter");
  for (const id of ["cheat", "cleared", "late"]) await ban(arena, id);
  for (const id of ["cleared", "late"]) await ban(arena, id, "DELETE");
  await remove(arena, "leaver");
  await workQueue(service, true);
  await service.get(`${path}/seasons/1?wait=60`);

  const ranks = async (season) => (await arena.board(`season=${season}`)).map(({ rank, player }) => `${rank} ${player}`);
  assert.deepEqual(await ranks(1), ["1 cleared", "2 ann"]);
  assert.deepEqual(await ranks(2), ["1 cleared", "2 ann", "3 late"]);
});

test("a ladder closes up when a player is removed or erased", async (t) => {
  const arena = await startArena(t, { players: fighters("a", "b", "c", "d", "e"), settings: ladder });
  await remove(arena, "a");
  assert.deepEqual(await rungs(arena), ["1 b", "2 c", "3 d", "4 e"]);
  assert.deepEqual((await arena.history("b")).map(({ kind, before, after }) => [kind, before, after]), [["adjustment", 2, 1]]);
  await beside(arena.service, "erase", "c");
  await remove(arena, "e");
  await arena.join("a", "giant");
  assert.deepEqual(await rungs(arena), ["1 b", "2 d", "3 a"]);
  await arena.fight("a", "b");
  assert.deepEqual(await rungs(arena), ["1 a", "2 d", "3 b"]);
});

test("so it does after a season that was closing, and down a ladder of several slices across a crash", async (t) => {
  const arena = await startArena(t, { players: fighters("a", "b", "c"), settings: ladder });
  const { service, path } = arena;
  await inParallel(1100, (n) => arena.join(`p${n}`, "fighter"));
  const order = (await arena.board()).map((row) => row.player);
  const closedUp = () => {
    const expected = `${order.map((player, i) => `${i + 1} ${player}`)}`;
    return eventually(async () => `${await rungs(arena)}` === expected);
  };

  await workQueue(service, false);
  for (const place of [700, 0, 1000]) await remove(arena, order.splice(place, 1)[0]);
  await service.restart("SIGKILL");
  await workQueue(service, true);
  await closedUp();

  await workQueue(service, false);
  await service.post(`${path}/seasons/1/end?wait=0`, undefined, { expect: 202 });
  await remove(arena, order.shift());
  await workQueue(service, true);
  await closedUp();
});
