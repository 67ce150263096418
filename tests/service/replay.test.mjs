import assert from "node:assert/strict";
import test from "node:test";
import { exampleFile } from "./support/examples.mjs";
import { eventually } from "./support/arena.mjs";
import { riposte } from "./support/command.mjs";
import { begin, markAsRevision99, match, playOut, playRules, send, sqlite } from "./support/played.mjs";
import { startService } from "./support/service.mjs";

const replay = async (service, { id }, body, expect = 200) =>
  (await service.post(`/v1/battles/${id}/replay`, body, { expect })).body;

test("a battle replays under its own version, and under another shows what becomes of its commands", async (t) => {
  const service = await startService(t);
  await service.put("/v1/rulesets/duel", playRules(), { expect: 201 });
  const { battle, commands } = await playOut(
    service,
    await begin(service, match("commands", "auto", { ruleset: "duel" })),
  );
  await service.put("/v1/rulesets/duel", playRules({}, { cooldown: 50 }), { expect: 201 });
  assert.deepEqual(await replay(service, battle), { matches: true, first_difference: null });
  const same = await replay(service, battle, { ruleset: { ...playRules(), name: "Renamed" } });
  assert.deepEqual([same.matches, same.commands, same.battle.digest], [true, [], battle.digest]);

  const other = await replay(service, battle, { ruleset: "duel@2" });
  const { seq, stored, replayed } = other.first_difference;
  assert.deepEqual([other.matches, other.battle.id, other.battle.ruleset.version], [false, null, 2]);
  assert.deepEqual([stored, replayed], [battle.events[seq], other.battle.events[seq]]);
  assert.deepEqual(other.battle.events.slice(0, seq), battle.events.slice(0, seq));
  const index = commands.findIndex(({ skill }, i) => i > 0 && skill === "smash");
  assert.deepEqual(other.commands[0], { ...other.commands[0], index, command: commands[index], reason: "cooldown" });
  assert.equal((await service.items("/v1/battles")).length, 1);
  assert.match((await replay(service, battle, { ruleset: { format: 1 } }, 422)).detail, /fighter/);
  await replay(service, battle, { ruleset: "duel@3" }, 422);
});

for (const game of ["gacha", "party-rpg", "deckbuilder", "card-duel", "tactics"]) {
  test(`the ${game} example, played by both sides, verifies and replays`, async (t) => {
    const service = await startService(t);
    const [ruleset, { party, enemy }] = [exampleFile(game, "rules"), exampleFile(game, "battle")];
    const under = (control) => ({ ruleset, seed: 3, party: { ...party, control }, enemy: { ...enemy, control } });
    const { battle, commands } = await playOut(
      service,
      await begin(service, under("commands")),
      undefined,
      "?events=false",
    );
    const { id } = await begin(service, under("client"));
    const claimed = { outcome: battle.outcome, digest: battle.digest };
    assert.equal((await service.post(`/v1/battles/${id}/verify`, { commands, claimed })).body.first_difference, null);
    assert.equal((await replay(service, battle)).first_difference, null);
    const renamed = await replay(service, battle, { ruleset: { ...ruleset, name: "Renamed" } });
    assert.deepEqual([renamed.first_difference, renamed.commands], [null, []]);
  });
}

test("patch impact follows a battle's commands, and leaves out unfinished ones", async (t) => {
  const service = await startService(t);
  const request = match("commands");
  request.party.units[0].attributes = { max_hp: 1000 };
  await send(service, await begin(service, request), { side: "party", surrender: true });
  await playOut(service, await begin(service, request));
  await begin(service, request);
  const { body } = await service.post("/v1/impacts", { ruleset: playRules({}, { cooldown: 50 }) }, { expect: 202 });
  const job = await eventually(async () => {
    const { body: now } = await service.get(`/v1/impacts/${body.id}`);
    return now.status === "finished" && now;
  });
  // On auto, the party would win the one that it gave up.
  assert.deepEqual([job.result.compared, job.result.flipped, job.result.party.after.wins], [2, 0, 1]);
});

test("riposte replay checks a database or a sample, and reports what it can't check", async (t) => {
  const service = await startService(t, { time: "2030-01-01T00:00:00Z" });
  const { battle: played } = await playOut(service, await begin(service, match("commands")));
  const [changed, foreign, damaged] = [
    await begin(service, match("auto")),
    await begin(service, match("auto")),
    await begin(service, match("auto")),
  ];
  const [stuck, overdue] = [await begin(service, match("client")), await begin(service, match("commands"))];
  const check = (...args) => {
    const { status, stdout } = riposte(["replay", "--db", service.database, ...args]);
    return [status, ...stdout.trim().split("\n")];
  };
  assert.deepEqual(check(), [0, "4 the same, 0 different, 0 not checked"]);
  assert.deepEqual(check("--sample", "2"), [0, "2 the same, 0 different, 0 not checked"]);

  sqlite(service, `UPDATE battles SET seed = 1 WHERE id = '${changed.id}'`);
  sqlite(service, "UPDATE battle_blobs SET data = x'00' WHERE battle_seq = 4");
  for (const { id } of [foreign, stuck]) markAsRevision99(service, id);
  const { matches, first_difference: difference } = await replay(service, changed);
  assert.deepEqual([matches, difference.stored], [false, changed.events[difference.seq]]);
  const lacking = "the battle needs revision 99 of the engine, and this release's newest is 2";
  assert.equal((await replay(service, foreign, {}, 409)).detail, lacking);
  assert.equal((await service.get(`/v1/battles/${foreign.id}`)).body.engine, 99);
  assert.deepEqual(check(), [
    1,
    `${changed.id} differs: event ${difference.seq} differs`,
    `${foreign.id} was not checked: ${lacking}`,
    `${damaged.id} is damaged: it is not a zstd frame`,
    "1 the same, 1 different, 2 not checked",
  ]);

  // Neither a battle that can't be ended nor a damaged one holds up the others.
  sqlite(service, "UPDATE battle_blobs SET data = x'00' WHERE battle_seq = 1");
  service.setTime("2031-01-01T00:00:00Z");
  await service.get(`/v1/battles/${overdue.id}?wait=60`);
  const feed = (await service.items("/v1/battles/finished")).map((item) => [item.id, item.damaged]);
  assert.deepEqual(feed, [
    [played.id, true],
    [overdue.id, undefined],
  ]);
});
