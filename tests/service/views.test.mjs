import assert from "node:assert/strict";
import test from "node:test";
import { openapi } from "./support/contract.mjs";
import { exampleFile } from "./support/examples.mjs";
import { begin, choose, lootMatch, match, playRules, send } from "./support/played.mjs";
import { startService } from "./support/service.mjs";

const read = async (service, { id }, rest = "") => (await service.get(`/v1/battles/${id}${rest}`, { expect: 200 })).body;
const post = async (service, request, query, headers) =>
  (await service.post(`/v1/battles${query}`, request, { expect: 201, headers })).body;
const seed = 7_654_321_987;

/** A card duel in which the enemy holds a card that it can never pay for. */
function duel(control) {
  const request = { ...exampleFile("card-duel", "battle"), ruleset: exampleFile("card-duel", "rules"), seed };
  request.ruleset.skills.heirloom = { extends: "spell", fields: { cost: 99 } };
  request.enemy.units[0].cards = { hand: ["heirloom"] };
  request.party.control = request.enemy.control = control;
  return { ...request, tags: { deck: "heirloom" } };
}

function assertSafe(answer) {
  assert.doesNotMatch(typeof answer === "string" ? answer : JSON.stringify(answer), new RegExp(`heirloom|${seed}`));
}

test("no answer in a view names a hidden card or the seed, while the battle waits or afterwards", async (t) => {
  const service = await startService(t);
  const first = await post(service, duel("commands"), "?view=party");
  assert.equal(first.view, "party");
  const [mine, theirs] = first.units;
  assert.deepEqual([mine.cards.length, mine.hidden_cards], [4, { deck: 16 }]);
  assert.deepEqual([theirs.cards, theirs.hidden_cards], [undefined, { deck: 17, hand: 4 }]);
  assert.ok(first.waiting[0].options.length > 4);
  const others = await read(service, first, "?view=enemy");
  assert.deepEqual(others.waiting, [{ turn: 1, unit: "lantern", side: "party", kind: "act", options: [] }]);
  assert.equal(others.units[1].cards[0].skill, "heirloom");

  const checkEveryRoute = async (events) => {
    const battle = await read(service, first, "?view=party");
    assert.deepEqual(battle.events, events);
    assert.deepEqual(await service.items(`/v1/battles/${first.id}/events?view=party`), events);
    assert.deepEqual((await read(service, first, "/events?view=party&skill=heirloom")).items, []);
    const why = await read(service, first, `/events/${events.length - 1}/why?view=party`);
    assert.deepEqual(why.items.at(-1), events.at(-1));
    const text = String((await service.get(`/v1/battles/${first.id}/text?view=party`, { expect: 200 })).bytes);
    assert.match(text, /moth's card goes from deck to hand/);
    [battle, why, text, await read(service, first, "?view=party&events=false")].forEach(assertSafe);
    return battle;
  };

  const events = [...first.events];
  const follow = (battle) => {
    assertSafe(battle);
    events.push(...battle.events);
  };
  const after = () => `?view=party&after=${events.length - 1}`;
  for (let commands = 0; commands < 14; ++commands) {
    const [choice] = (await read(service, first, "?events=false")).waiting;
    const own = await send(service, first, choose(choice), { query: choice.side === "party" ? after() : "?view=enemy" });
    follow(choice.side === "party" ? own : await read(service, first, after()));
  }
  const waiting = await checkEveryRoute(events);
  await service.restart("SIGKILL");
  assert.deepEqual(await checkEveryRoute(events), waiting);

  await send(service, first, { side: "enemy", auto: true });
  follow(await send(service, first, { side: "party", auto: true }, { query: after() }));
  const finished = await checkEveryRoute(events);
  assert.deepEqual([finished.status, finished.seed, finished.digest], ["finished", null, null]);
  const dead = events.find(({ type }) => type === "death");
  const recap = await read(service, first, `/units/${encodeURIComponent(dead.target)}/recap?view=party`);
  assert.deepEqual(recap.why.at(-1), dead);
  assert.match(JSON.stringify(await read(service, first)), /heirloom/);
});

test("a retry is answered in the view that it asks for", async (t) => {
  const service = await startService(t);
  for (const control of ["auto", "commands", "client"]) {
    const headers = { "Idempotency-Key": control };
    const first = await post(service, duel(control), "?view=party", headers);
    assertSafe(first);
    assert.match(JSON.stringify(await post(service, duel(control), "", headers)), /heirloom/);
    assert.deepEqual(await post(service, duel(control), "?view=party", headers), first);
  }
  const battle = await begin(service, duel("commands"));
  const [command, headers] = [{ turn: 1, side: "party", end_turn: true }, { "Idempotency-Key": "ending" }];
  assert.match(JSON.stringify(await send(service, battle, command, { headers })), /heirloom/);
  const then = await read(service, battle, "?view=party");
  await send(service, battle, { side: "enemy", surrender: true });
  assert.deepEqual(await send(service, battle, command, { headers, query: "?view=party" }), then);
});

test("with a view, a command for the other side is refused and tells nothing of its options", async (t) => {
  const service = await startService(t);
  const battle = await begin(service, match("commands", "commands", { ruleset: playRules({ choices: "round_start" }) }));
  for (const [command, pointer] of [
    [{ turn: 2, unit: "wolf", skill: "smush" }, "/turn"],
    [{ turn: 2, unit: "knight", auto: true }, "/turn"],
    [{ side: "enemy", surrender: true }, "/side"],
  ]) {
    const { errors } = await send(service, battle, command, { query: "?view=party", expect: 422 });
    assert.deepEqual(errors, [{ pointer, detail: "this command is for the enemy, and the view is that of the party" }]);
  }
  await send(service, battle, { turn: 2, unit: "wolf", skill: "smash" }, { query: "?view=enemy" });
  const { events } = await send(service, battle, { turn: 1, unit: "knight", skill: "slash" }, { query: "?view=party" });
  assert.deepEqual(events.filter(({ type }) => type === "declare").map(({ source }) => source), ["knight"]);
});

test("the verdict on a claim, which can quote an attribute, is in no view", async (t) => {
  const service = await startService(t);
  const battle = await begin(service, lootMatch("client"));
  const claimed = { outcome: "party", digest: "0", attributes: { wolf: { speed: 1 } } };
  const { body } = await service.post(`/v1/battles/${battle.id}/verify`, { commands: [], claimed }, { expect: 200 });
  assert.equal(body.first_difference.actual, 10);
  assert.equal((await read(service, battle, "?view=party")).verdict, null);
});

test("every route about battles either takes a view or refuses it", async (t) => {
  const service = await startService(t);
  const { id } = await begin(service, match("auto"));
  await service.get(`/v1/battles/${id}?view=both`, { expect: 422 });
  const refusing = [];
  for (const [path, item] of Object.entries(openapi.paths).filter(([path]) => path.startsWith("/v1/battles"))) {
    for (const method of ["get", "post"].filter((method) => item[method])) {
      if (JSON.stringify(item[method].parameters ?? []).includes("/View")) continue;
      const { body } = await service.call(method.toUpperCase(), `${path.replace("{id}", id)}?view=party`, { expect: 422 });
      assert.match(body.errors[0].detail, /'view'/);
      refusing.push(path.split("/").at(-1));
    }
  }
  for (const route of ["battles", "input", "state", "replay", "verify", "finished"]) assert.ok(refusing.includes(route), route);
});
