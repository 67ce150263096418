import assert from "node:assert/strict";
import test from "node:test";
import { riposte } from "./support/command.mjs";
import { onPostgres } from "./support/database.mjs";
import { begin, lootMatch, match, playOut, send } from "./support/played.mjs";
import { startService } from "./support/service.mjs";
import { beside } from "./support/upkeep.mjs";

/** A service, and an honest client's claim: that of the same battle played on the server. */
async function startWithClaim(t, options) {
  const service = await startService(t, options);
  const { battle: played, commands } = await playOut(service, await begin(service, match("commands")));
  const verify = async ({ id }, claim, expect = 200) =>
    (await service.post(`/v1/battles/${id}/verify`, claim, { expect })).body;
  return { service, played, verify, honest: { commands, claimed: { outcome: played.outcome, digest: played.digest } } };
}

test("an honest claim finishes its battle, once", async (t) => {
  const { service, played, verify, honest } = await startWithClaim(t);
  const issue = () =>
    service.post("/v1/battles", match("client"), { headers: { "Idempotency-Key": "k" }, expect: 201 });
  const { body: issued } = await issue();
  assert.deepEqual(
    [issued.status, issued.seed, issued.outcome, issued.events.length],
    ["issued", match().seed, null, 1],
  );
  assert.deepEqual((await service.get(`/v1/battles/${issued.id}/input`)).body, match("client", "auto", { engine: 2 }));
  for (const rest of ["state", "text", "events"])
    await service.get(`/v1/battles/${issued.id}/${rest}`, { expect: 200 });
  await send(service, issued, honest.commands[0], { expect: 409 });
  await verify(issued, { ...honest, commands: [{ side: "enemy", timeout: true }] }, 422);
  await verify(issued, { commands: [] }, 422);

  const [verdict, ...twins] = await Promise.all([1, 2, 3, 4].map(() => verify(issued, honest)));
  assert.deepEqual([verdict.valid, verdict.first_difference, verdict.battle.digest], [true, null, played.digest]);
  await service.restart("SIGKILL");
  for (const again of [...twins, await verify(issued, honest)]) assert.deepEqual(again, verdict);
  await verify(issued, { ...honest, commands: [] }, 409);
  await verify(played, honest, 409);
  assert.deepEqual((await issue()).body, issued);
  assert.deepEqual((await service.get(`/v1/battles/${issued.id}`)).body.events, played.events);
  const verdicts = (await service.items("/v1/battles/finished")).map((item) => item.verdict);
  assert.deepEqual(verdicts, [null, { valid: true, first_difference: null }]);
});

test("a false claim is told what differed first, and forfeits", async (t) => {
  const { service, played, verify, honest } = await startWithClaim(t);
  const { commands, claimed } = honest;
  const claiming = (changes) => ({ commands, claimed: { ...claimed, ...changes } });
  const playing = (changed) => ({ commands: changed, claimed });
  const count = commands.length;
  for (const [claim, expected] of [
    [claiming({ outcome: "draw" }), { kind: "outcome", claimed: "draw", actual: played.outcome }],
    [claiming({ digest: "0" }), { kind: "digest", actual: played.digest }],
    [claiming({ attributes: { knight: { max_hp: 999 } } }), { kind: "attribute", unit: "knight", actual: 100 }],
    [claiming({ round_digests: ["0"] }), { kind: "round_digest", round: 1 }],
    [
      playing([commands[0], { ...commands[1], skill: "smash" }, ...commands.slice(2)]),
      { kind: "illegal_command", command: 1, reason: "cooldown" },
    ],
    [playing(commands.slice(0, -1)), { kind: "too_few_commands", command: count - 1 }],
    [playing([...commands, commands[0]]), { kind: "too_many_commands", command: count }],
  ]) {
    const issued = await begin(service, match("client"));
    const verdict = await verify(issued, claim);
    assert.equal(verdict.valid, false);
    assert.deepEqual(verdict.first_difference, { ...verdict.first_difference, ...expected });
    assert.deepEqual([verdict.battle.outcome, verdict.battle.reason], ["enemy", "invalid_claim"]);
    assert.deepEqual(await verify(issued, claim), verdict);
    await verify(issued, honest, 409);
    assert.equal((await service.post(`/v1/battles/${issued.id}/replay`)).body.matches, true);
  }
});

test("a claim that comes after the deadline is refused", async (t) => {
  const { service, verify, honest } = await startWithClaim(t, { time: "2030-01-01T00:00:00Z" });
  const issued = await begin(service, match("client"));
  service.setTime(issued.expires_at);
  assert.match((await verify(issued, honest, 409)).detail, /timeout/);
  assert.equal((await service.get(`/v1/battles/${issued.id}`)).body.outcome, "enemy");
  await service.get(`/v1/battles/${issued.id}/state`, { expect: 200 });
});

test("a forged claim earns nothing, and its verdict is part of the battle everywhere", async (t) => {
  const { service, verify } = await startWithClaim(t);
  const issued = await begin(service, lootMatch("client", { tags: { mode: "forged" } }));
  assert.equal(issued.verdict, null);
  const forged = { commands: [{ turn: 1, unit: "knight", skill: "nuke" }], claimed: { outcome: "party", digest: "forged" } };
  const { battle, ...verdict } = await verify(issued, forged);
  assert.deepEqual([verdict.valid, verdict.first_difference.kind], [false, "illegal_command"]);

  const whole = [
    battle,
    (await service.get(`/v1/battles/${issued.id}`)).body,
    (await service.items("/v1/battles/finished")).at(-1),
    JSON.parse(await beside(service, "export", "--tag", "mode:forged")),
  ];
  for (const { outcome, reason, rewards, survivors } of whole) {
    assert.deepEqual([outcome, reason, rewards, survivors], ["enemy", "invalid_claim", { xp: 0, loot: [], units: [] }, []]);
  }
  for (const each of [...whole, ...(await service.items("/v1/battles?tag=mode:forged"))]) assert.deepEqual(each.verdict, verdict);
  assert.match(await beside(service, "export", "--tag", "mode:forged", "--format", "csv"), /"verdict"\r\n.*""valid"":false/);
  assert.equal((await service.get("/v1/stats?tag=mode:forged")).body.wins, 0);
  if (onPostgres) return;
  assert.equal(await beside(service, "sql", "SELECT id FROM battles WHERE NOT verdict ->> 'valid'"), `{"id":"${issued.id}"}\n`);
});

test("whichever side the client plays is the one that forfeits", async (t) => {
  const { service, verify } = await startWithClaim(t);
  const forged = { commands: [], claimed: { outcome: "enemy", digest: "forged" } };
  for (const [party, outcome] of [["auto", "party"], ["client", "draw"]]) {
    const { battle } = await verify(await begin(service, match(party, "client")), forged);
    assert.deepEqual([battle.outcome, battle.reason], [outcome, "invalid_claim"]);
  }
  const waiting = await begin(service, match("commands", "commands"));
  await send(service, waiting, { side: "enemy", invalid_claim: true }, { expect: 422 });
});

test("a client can't work out its loot, and the finished input gives it again", async (t) => {
  const { service, verify } = await startWithClaim(t);
  const input = async ({ id }) => (await service.get(`/v1/battles/${id}/input`, { expect: 200 })).body;
  const resolve = (request) => JSON.parse(riposte(["resolve", "-"], { input: JSON.stringify(request) }).stdout);
  const gold = ({ rewards }) => rewards.loot[0].count;
  const commands = [{ turn: 1, unit: "knight", skill: "slash" }];
  async function play(changes) {
    const issued = await begin(service, lootMatch("client", changes));
    const given = await input(issued);
    assert.equal(given.reward_seed, undefined);
    const local = resolve({ ...given, commands });
    const { valid, battle } = await verify(issued, { commands, claimed: { outcome: "party", digest: local.digest } });
    assert.equal(valid, true);
    assert.deepEqual(resolve(await input(issued)).rewards, battle.rewards);
    assert.equal((await service.post(`/v1/battles/${issued.id}/replay`)).body.matches, true);
    return { foreseen: gold(local), paid: gold(battle) };
  }

  const tries = [await play(), await play(), await play()];
  assert.equal(new Set(tries.map((each) => each.foreseen)).size, 1);
  assert.ok(new Set([tries[0].foreseen, ...tries.map((each) => each.paid)]).size > 2);
  assert.equal((await play({ reward_seed: 5 })).paid, gold(await begin(service, lootMatch("auto", { reward_seed: 5 }))));

  // Elsewhere the seed still decides.
  const onServer = await send(service, await begin(service, lootMatch("commands")), commands[0]);
  assert.deepEqual([gold(onServer), gold(await begin(service, lootMatch("auto")))], [tries[0].foreseen, tries[0].foreseen]);
});

test("a client plays under its share of the rules, which has no loot and no other hero, and is paid from the whole", async (t) => {
  const service = await startService(t);
  const request = lootMatch("client");
  request.ruleset.templates.unreleased = { attributes: { max_hp: 9000 } };
  const issued = await begin(service, request);
  const input = (query, expect = 200) => service.get(`/v1/battles/${issued.id}/input${query}`, { expect });
  const [whole, share] = [await input(""), await input("?rules=reachable")];
  await input("?rules=some", 422);
  assert.match(`${whole.bytes}`, /gold[^]*unreleased/);
  assert.doesNotMatch(`${share.bytes}`, /gold|unreleased/);
  assert.deepEqual({ ...share.body, ruleset: null }, { ...whole.body, ruleset: null });

  const onClient = await begin(service, { ...share.body, party: { ...share.body.party, control: "commands" } });
  const { battle: played, commands } = await playOut(service, onClient);
  assert.deepEqual([whole, share].map(({ headers }) => headers["ruleset-hash"]), [issued.ruleset.hash, played.ruleset.hash]);
  assert.notEqual(played.ruleset.hash, issued.ruleset.hash);
  const claim = { commands, claimed: { outcome: played.outcome, digest: played.digest } };
  const { valid, battle } = (await service.post(`/v1/battles/${issued.id}/verify`, claim, { expect: 200 })).body;
  assert.deepEqual([valid, played.rewards.loot, battle.rewards.loot[0].item], [true, [], "gold"]);
});
