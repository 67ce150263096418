import assert from "node:assert/strict";
import test from "node:test";
import { begin, match, playOut, send } from "./support/played.mjs";
import { startService } from "./support/service.mjs";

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
