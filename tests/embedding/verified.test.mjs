// A battle that is played through the C interface, and checked by the real service.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { scratch } from "../service/support/command.mjs";
import { startService } from "../service/support/service.mjs";
import { starterPath } from "../service/support/starter.mjs";
import { examplePath, playInPython } from "./support.mjs";

const rules = starterPath("rules.json");
const request = JSON.parse(readFileSync(examplePath("battle.json"), "utf8"));
const play = (seed) => playInPython(rules, join(scratch({ "battle.json": { ...request, seed } }), "battle.json"));

test("a battle played through the C interface", async (t) => {
  const service = await startService(t, { args: ["--load", `starter=${rules}`] });
  const issue = async (seed) => (await service.post("/v1/battles", { ...request, seed }, { expect: 201 })).body;
  const verify = async (id, claim) => (await service.post(`/v1/battles/${id}/verify`, claim, { expect: 200 })).body;
  const honest = play(request.seed);

  /** A battle is verified once, so each forgery gets a new one with the same seed. */
  async function firstDifference(forge) {
    const claim = structuredClone(honest);
    forge(claim);
    const verdict = await verify((await issue(request.seed)).id, claim);
    assert.equal(verdict.valid, false);
    return verdict.first_difference;
  }

  await t.test("verifies, on the seed that the service drew", async () => {
    const issued = await issue(undefined);
    const claim = play(issued.seed);
    const verdict = await verify(issued.id, claim);
    assert.deepEqual([verdict.valid, verdict.first_difference], [true, null]);
    const { body } = await service.get(`/v1/battles/${issued.id}`, { expect: 200 });
    assert.deepEqual([body.status, body.digest], ["finished", claim.claimed.digest]);
  });

  await t.test("is caught with any one command made illegal, or left out", async () => {
    for (const index of honest.commands.keys()) {
      const illegal = await firstDifference(({ commands }) => (commands[index].targets = ["nobody"]));
      assert.deepEqual([illegal.kind, illegal.command, illegal.reason], ["illegal_command", index, "illegal_target"]);
      const missing = await firstDifference(({ commands }) => commands.splice(index, 1));
      const kind = index === honest.commands.length - 1 ? "too_few_commands" : "illegal_command";
      assert.deepEqual([missing.kind, missing.command], [kind, index]);
    }
    const extra = await firstDifference(({ commands }) => commands.push(commands.at(-1)));
    assert.deepEqual([extra.kind, extra.command], ["too_many_commands", honest.commands.length]);
  });

  await t.test("is caught in the right round with any one command changed for another legal one", async () => {
    let changed = 0;
    for (const [index, command] of honest.commands.entries()) {
      // The service itself says what else was legal at that point, and in which round.
      const played = { ...request, party: { ...request.party, control: "commands" } };
      let { body: battle } = await service.post("/v1/battles", played, { expect: 201 });
      for (const earlier of honest.commands.slice(0, index)) {
        ({ body: battle } = await service.post(`/v1/battles/${battle.id}/commands`, earlier, { expect: 200 }));
      }
      const other = battle.waiting[0].options.find(({ usable, skill }) => usable && skill !== command.skill);
      if (!other) continue;
      changed += 1;
      const replacement = { turn: command.turn, unit: command.unit, skill: other.skill };
      const difference = await firstDifference(({ commands }) => (commands[index] = replacement));
      // A later command of that same round may have become illegal, which is met before the round ends.
      if (difference.kind === "illegal_command") assert.ok(difference.command > index);
      else assert.deepEqual([difference.kind, difference.round], ["round_digest", battle.rounds]);
    }
    assert.ok(changed >= 3);
  });

  await t.test("is caught with another outcome, digest or starting attribute", async () => {
    const outcome = await firstDifference(({ claimed }) => (claimed.outcome = "draw"));
    assert.deepEqual([outcome.kind, outcome.claimed, outcome.actual], ["outcome", "draw", honest.claimed.outcome]);
    const digest = await firstDifference(({ claimed }) => (claimed.digest = "0".repeat(64)));
    assert.deepEqual([digest.kind, digest.actual], ["digest", honest.claimed.digest]);
    const attribute = await firstDifference(({ claimed }) => (claimed.attributes.duelist.max_hp += 1));
    assert.deepEqual([attribute.kind, attribute.unit, attribute.attribute], ["attribute", "duelist", "max_hp"]);
  });
});
