import assert from "node:assert/strict";
import test from "node:test";
import { riposte } from "./support/command.mjs";
import { breakInserts, onPostgres } from "./support/database.mjs";
import { begin, choose, match, playOut, playRules, send, sqlite } from "./support/played.mjs";
import { startService } from "./support/service.mjs";
import { starterBattle } from "./support/starter.mjs";

const time = Date.parse("2030-01-01T00:00:00Z");
const read = async (service, { id }, rest = "") =>
  (await service.get(`/v1/battles/${id}${rest}`, { expect: 200 })).body;
const declaring = (changes) =>
  match("commands", "commands", { ruleset: playRules({ choices: "round_start" }), ...changes });

test("a battle stops at each choice, and a refused command changes nothing", async (t) => {
  const service = await startService(t, { time });
  const first = await begin(service, match("commands"));
  assert.deepEqual(
    [first.status, first.seed, first.outcome, first.digest, first.expires_at],
    ["waiting", null, null, null, "2030-01-02T00:00:00.000Z"],
  );
  const option = { usable: true, reason: null, targets: ["wolf"], count: 1 };
  const options = ["slash", "smash"].map((skill) => ({ skill, ...option }));
  assert.deepEqual(first.waiting, [{ turn: 1, unit: "knight", side: "party", kind: "act", options }]);

  const battle = await send(service, first, { turn: 1, unit: "knight", skill: "smash" });
  assert.equal(battle.waiting[0].options[1].reason, "cooldown");
  const legal = { turn: 2, unit: "knight", skill: "slash" };
  for (const [command, pointer, detail] of [
    [{ ...legal, skill: "smash" }, "/skill", /cooldown/],
    [{ ...legal, skill: "slush" }, "/skill", /did you mean 'slash'/],
    [{ ...legal, targets: ["knight"] }, "/targets/0", /not a legal target/],
    [{ ...legal, unit: "wolf" }, "/unit", /is for 'knight'/],
    [{ side: "enemy", surrender: true }, "/side", /auto-play/],
    [{ side: "party", timeout: true }, "/timeout", /only the service/],
  ]) {
    const { errors } = await send(service, battle, command, { expect: 422 });
    assert.equal(errors[0].pointer, pointer);
    assert.match(errors[0].detail, detail);
  }
  for (const turn of [1, 3]) await send(service, battle, { ...legal, turn }, { expect: 409 });
  await send(service, { id: "nobody" }, legal, { expect: 404 });
  assert.deepEqual(await read(service, battle), battle);
  assert.equal((await service.items("/v1/battles?status=waiting"))[0].rounds, 2);
  await service.post("/v1/battles", match("commands", "client"), { expect: 422 });
});

test("kills and a cache of nothing change no battle, and its input gives the same digest", async (t) => {
  const request = starterBattle();
  request.party.control = "commands";
  const [steady, shaken] = [await startService(t), await startService(t, { args: ["--game-cache", "0"] })];
  const twin = await playOut(steady, await begin(steady, request));
  const { battle, commands } = await playOut(shaken, await begin(shaken, request), async (now, { length }) => {
    if (length % 7 !== 1) return;
    await shaken.restart("SIGKILL");
    assert.deepEqual(await read(shaken, now), now);
  });
  assert.ok(commands.length > 8);
  assert.deepEqual(battle.events, twin.battle.events);
  assert.deepEqual([battle.status, battle.seed], ["finished", request.seed]);
  assert.equal(sqlite(shaken, "SELECT count(*) FROM battle_commands"), "0");
  assert.equal((await shaken.items(`/v1/battles?outcome=${battle.outcome}&skill=${commands[0].skill}`)).length, 1);

  const input = await read(shaken, battle, "/input");
  assert.deepEqual(input.commands, commands);
  assert.equal(JSON.parse(riposte(["resolve", "-"], { input: JSON.stringify(input) }).stdout).digest, battle.digest);
  assert.equal((await begin(shaken, input)).digest, battle.digest);
  const hp = ({ units }) => units.map((unit) => unit.hp);
  assert.deepEqual(hp(await read(shaken, battle, "/state")), hp(battle));
  // The copy is not in the feed, or it would be paid for again.
  assert.deepEqual(
    (await shaken.items("/v1/battles/finished")).map((item) => item.id),
    [battle.id],
  );
  await shaken.post("/v1/battles", { ...input, commands: commands.slice(0, 2) }, { expect: 422 });
});

test("of many commands for one turn, one wins", async (t) => {
  const service = await startService(t);
  const battle = await begin(service, match("commands"));
  const race = Array.from({ length: 12 }, (_, i) =>
    service.post(`/v1/battles/${battle.id}/commands`, { turn: 1, unit: "knight", skill: i % 2 ? "slash" : "smash" }),
  );
  const answers = (await Promise.all(race)).sort((a, b) => a.status - b.status);
  assert.deepEqual(
    answers.map((answer) => answer.status),
    [200, ...Array(11).fill(409)],
  );
  await service.restart("SIGKILL");
  assert.deepEqual(await read(service, battle), answers[0].body);
});

test("a command that the database refuses is forgotten", async (t) => {
  const service = await startService(t);
  const battle = await begin(service, match("commands"));
  const mend = breakInserts(service, "battle_commands");
  await send(service, battle, { turn: 1, unit: "knight", skill: "smash" }, { expect: 500 });
  mend();
  assert.deepEqual(await read(service, battle), battle);
  await send(service, battle, { turn: 1, unit: "knight", skill: "slash" });
});

test("a retry gets its first answer, however far the battle has come", async (t) => {
  const service = await startService(t);
  const headers = { "Idempotency-Key": "k" };
  const post = async () => (await service.post("/v1/battles", match("commands"), { headers, expect: 201 })).body;
  const first = await post();
  const command = () => send(service, first, choose(first.waiting[0]), { headers });
  const [second, twin] = await Promise.all([command(), command()]);
  assert.deepEqual(twin, second);
  assert.deepEqual(await post(), first);
  await playOut(service, second);
  await service.restart("SIGKILL");
  assert.deepEqual([await post(), await command()], [first, second]);
});

test("a side can hand over or surrender, and a battle with no choice in it just ends", async (t) => {
  const service = await startService(t);
  const handed = await send(service, await begin(service, match("commands")), { side: "party", auto: true });
  assert.equal(handed.digest, (await begin(service, match("auto"))).digest);
  const lost = await send(service, await begin(service, match("commands", "commands")), {
    side: "enemy",
    surrender: true,
  });
  assert.deepEqual([lost.outcome, lost.reason, lost.events.at(-1).reason], ["party", "surrender", "surrender"]);
  assert.match((await send(service, lost, { side: "party", surrender: true }, { expect: 409 })).detail, /surrender/);
  const helpless = match("commands");
  helpless.party.units = [{ id: "dummy", attributes: { max_hp: 5, speed: 1 } }];
  const unasked = await begin(service, helpless);
  assert.deepEqual([unasked.status, unasked.outcome], ["finished", "enemy"]);
  assert.deepEqual(
    (await service.items("/v1/battles/finished")).map((item) => item.id),
    [handed.id, lost.id, unasked.id],
  );
});

test("after gives only newer events, and wait hears of the opponent's move", async (t) => {
  const service = await startService(t);
  const battle = await begin(service, match("commands", "commands"));
  const after = battle.events.at(-1).seq;
  assert.deepEqual((await read(service, battle, `?after=${after}&wait=1`)).events, []);
  const heard = read(service, battle, `?after=${after}&wait=60`);
  const asked = read(service, battle, "?side=enemy&wait=60");
  const ended = read(service, battle, "?wait=60");
  const answered = send(service, battle, choose(battle.waiting[0]), { query: "?side=party&wait=60" });
  const now = await asked;
  assert.equal(now.waiting[0].unit, "wolf");
  assert.deepEqual([...battle.events, ...(await heard).events], now.events);
  await send(service, battle, choose(now.waiting[0]));
  assert.equal((await answered).waiting[0].turn, 3);
  await send(service, battle, { side: "party", surrender: true });
  assert.equal((await ended).outcome, "enemy");
});

test("the side that lets a deadline pass forfeits, with no request, and is in the feed once", async (t) => {
  const service = await startService(t, { time });
  const [late, both, issued, lively] = [
    await begin(service, declaring({ timeout_seconds: 60 })),
    await begin(service, declaring({ timeout_seconds: 61 })),
    await begin(service, match("client", "auto", { timeout_seconds: 62 })),
    await begin(service, match("commands", "auto", { timeout_seconds: 60 })),
  ];
  service.setTime(time + 59_000);
  assert.equal((await send(service, late, choose(late.waiting[0]))).expires_at, late.expires_at);
  assert.equal((await send(service, lively, choose(lively.waiting[0]))).expires_at, "2030-01-01T00:01:59.000Z");
  const feed = async (cursor) => (await service.get(`/v1/battles/finished?limit=1&wait=60&cursor=${cursor}`)).body;
  await service.restart("SIGKILL");
  service.setTime(time + 62_000);

  let resume = "";
  for (const [{ id }, outcome] of [
    [late, "party"],
    [both, "draw"],
    [issued, "enemy"],
  ]) {
    const page = await feed(resume);
    const [item] = page.items;
    assert.deepEqual(
      [item.id, item.outcome, item.reason, item.party.id, item.verdict],
      [id, outcome, "timeout", "ann", null],
    );
    assert.equal((await read(service, item)).events.at(-1).reason, "timeout");
    assert.equal((await begin(service, await read(service, item, "/input"))).digest, item.digest);
    assert.equal((await service.post(`/v1/battles/${id}/replay`)).body.matches, true);
    resume = page.resume;
  }
  assert.deepEqual((await service.get(`/v1/battles/finished?cursor=${resume}`)).body, {
    items: [],
    next: null,
    resume,
  });
  service.setTime(time + 119_000);
  await send(service, lively, { turn: 2, unit: "knight", skill: "slash" }, { expect: 409 });
  assert.equal((await feed(resume)).items[0].id, lively.id);
});

test("nothing gives away a waiting battle's seed, its future or a declaration", async (t) => {
  const service = await startService(t, { time });
  const { seed } = match();
  // Two battles that differ only in their secrets must look the same everywhere.
  const pair = [await begin(service, declaring()), await begin(service, declaring({ seed: seed + 1 }))];
  const seen = [];
  for (const [i, battle] of pair.entries()) {
    const { id } = battle;
    const last = battle.events.at(-1).seq;
    const shown = [await send(service, battle, { turn: 1, unit: "knight", skill: ["slash", "smash"][i] })];
    assert.deepEqual(
      shown[0].waiting.map((choice) => choice.unit),
      ["wolf"],
    );
    for (const rest of ["", "/events", `/events/${last}/why`, "/text", "/state"])
      shown.push(await read(service, battle, rest));
    for (const [rest, expect] of [
      ["/input", 409],
      [`/state?seq=${last + 1}`, 404],
      [`/events/${last + 1}/why`, 404],
    ]) {
      shown.push((await service.get(`/v1/battles/${id}${rest}`, { expect })).body);
    }
    shown.push((await service.get(`/v1/battles/${id}/units/wolf/recap`)).body);
    const claim = { commands: [], claimed: { outcome: "party", digest: "0" } };
    for (const [rest, body] of [
      ["replay", {}],
      ["replay", { ruleset: playRules() }],
      ["verify", claim],
    ]) {
      shown.push((await service.post(`/v1/battles/${id}/${rest}`, body, { expect: 409 })).body);
    }
    seen.push(JSON.stringify(shown, (key, value) => (key === "request_id" ? "" : value)).replaceAll(id, ""));
  }
  assert.equal(seen[0], seen[1]);

  const run = (...args) => {
    const { status, stdout, stderr } = riposte([...args, "--db", service.database]);
    assert.equal(status, 0, stderr);
    return stdout;
  };
  const tables = onPostgres ? [] : ["battles", "main.battles", "battle_commands", "events"];
  const listed = [
    JSON.stringify(await service.items("/v1/battles")),
    JSON.stringify((await service.get("/v1/stats?group_by=skill&status=waiting", { expect: 200 })).body),
    run("export"),
    run("export", "--format", "csv"),
    run("export", "--events"),
    ...tables.map((table) => run("sql", `SELECT * FROM ${table}`)),
  ].join();
  assert.ok(listed.includes(pair[0].id));
  assert.doesNotMatch(listed + seen[0].replaceAll(/s(l|m)ash/g, ""), new RegExp(`${seed}|smash`));
  assert.deepEqual(await service.items("/v1/battles?skill=smash"), []);
  assert.deepEqual(await service.items("/v1/battles/finished"), []);
});

test("arenas and simulations play only on auto", async (t) => {
  const service = await startService(t);
  await service.put("/v1/rulesets/duel", playRules(), { expect: 201 });
  await service.put("/v1/arenas/pit", { ruleset: "duel" }, { expect: 201 });
  const team = (control) => ({ control, units: match().party.units });
  const refused = ({ body }) => body.errors.map((error) => error.pointer);
  const defend = (player, control) => service.put(`/v1/arenas/pit/players/${player}`, { defense: team(control) });
  assert.deepEqual(refused(await defend("ann", "commands")), ["/defense/control"]);
  for (const player of ["ann", "bob"]) assert.equal((await defend(player, "auto")).status, 201);
  const attack = { attacker: "ann", defender: "bob", party: team("client") };
  assert.deepEqual(refused(await service.post("/v1/arenas/pit/attacks", attack)), ["/party/control"]);

  const simulate = (battle) => service.post("/v1/simulations", { battle, runs: 20 });
  assert.deepEqual((await simulate(match("commands"))).body.outcomes, (await simulate(match("auto"))).body.outcomes);
  assert.deepEqual(refused(await simulate(match("commands", "auto", { commands: [] }))), ["/battle/commands"]);
});
