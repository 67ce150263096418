// Balance and the arena, and what must hold on every page.
import assert from "node:assert/strict";
import { once } from "node:events";
import http from "node:http";
import test from "node:test";
import { arenaRules, startArena } from "../service/support/arena.mjs";
import { duel } from "../service/support/game.mjs";
import { startService } from "../service/support/service.mjs";
import { inConsole, PHONE, rowsOf, store } from "./support/browser.mjs";

async function foughtArena(t) {
  const arena = await startArena(t, { players: { ada: "giant", ben: "fighter" } });
  for (let n = 0; n < 6; n++) await arena.fight("ada", "ben");
  return arena;
}

test("balance shows win rates, matchups and a patch's impact", async (t) => {
  const { service } = await foughtArena(t);
  const patch = arenaRules();
  patch.templates.giant.attributes.max_hp = 1;
  await service.put("/v1/rulesets/game", patch, { expect: 201 });
  await inConsole(service, async (page) => {
    await page.open("balance");
    assert.deepEqual((await rowsOf(page)).map((row) => row.slice(0, 4)), [
      ["giant", "100.0%61.0% to 100.0%", "▲ Above half", "6"],
      ["fighter", "0.0%0.0% to 39.0%", "▼ Below half", "6"],
    ]);
    await page.follow(page.link("Matchups"));
    assert.deepEqual(await rowsOf(page), [["fighter", "·", "▼ 0%of 6"], ["giant", "▲ 100%of 6", "·"]]);

    await page.follow(page.link("Patch impact"));
    await page.field("Patch to measure").fill("game@2");
    await page.button("Measure").click();
    await page.getByRole("status").filter({ hasText: "Finished6 of 6 battles" }).waitFor();
    assert.deepEqual((await rowsOf(page)).map((row) => row[0]), ["fighter", "giant", "Party won → Enemy won"]);
    assert.match((await rowsOf(page))[1].join(" "), /−100 pts.*Weaker 100.0% 0.0%/);
  });
});

test("the arena leads from its leaderboard to a player's ratings and an attack's replay", async (t) => {
  const arena = await foughtArena(t);
  const [board, history] = [await arena.board(), await arena.history("ben")];
  await inConsole(arena.service, async (page) => {
    await page.open("arenas");
    await page.follow(page.link("pit"));
    const standings = (await rowsOf(page.locator(".card", { hasText: "Leaderboard" }))).map((row) => row.slice(0, 3));
    assert.deepEqual(standings, board.map(({ rank, player, rating }) => [`${rank}`, player, Math.round(rating).toLocaleString("en")]));
    await page.follow(page.link("ben").first());
    const outline = await page.getByRole("img", { name: "Rating over time" }).locator(".line").getAttribute("d");
    const tops = [...outline.matchAll(/ (\d+)/g)].map(([, top]) => Number(top));
    assert.deepEqual(tops, [...tops].sort((a, b) => a - b));
    assert.equal(new Set(tops).size, 7);
    await page.follow(page.link("Replay").first());
    assert.ok(page.url().endsWith(`/battles/${history[0].battle}`));
    assert.equal(await page.locator("h1").textContent(), "ada v ben");
  });
});

test("names made of markup show as text on every page, and no page is wider than a phone", async (t) => {
  const named = (kind) => `<img src=x>${kind}"'&amp;/?#%+${"w".repeat(40)}`;
  const [name, skill, buff, template, unit, player, arena] = ["rules", "skill", "buff", "template", "unit", "player", "arena"].map(named);
  const at = encodeURIComponent;
  const service = await startService(t);
  const ruleset = (amount) => ({
    format: 1,
    skills: { [skill]: { description: named("about"), actions: [{ action: "damage", amount }, { action: "add_buff", buff }] } },
    buffs: { [buff]: {} },
    templates: { [template]: { attributes: { max_hp: 30, speed: 1 }, skills: [skill] }, plain: { attributes: { max_hp: 30, speed: 2 } } },
  });
  for (const amount of [10, 20]) await service.put(`/v1/rulesets/${at(name)}`, ruleset(amount), { expect: 201 });
  const [party, enemy] = [{ id: player, units: [{ id: unit, template }] }, { units: [{ id: "other", template: "plain" }] }];
  const arenaPath = `arenas/${at(arena)}`;
  await service.put(`/v1/${arenaPath}`, { ruleset: name }, { expect: 201 });
  await service.put(`/v1/${arenaPath}/players/${at(player)}`, { defense: { units: party.units } }, { expect: 201 });
  await service.put(`/v1/${arenaPath}/players/ben`, { defense: enemy }, { expect: 201 });
  await service.post(`/v1/${arenaPath}/attacks?wait=60`, { attacker: player, defender: "ben" }, { expect: 200 });
  const fought = await store(service, duel({ ruleset: name, party, enemy, tags: { note: named("tag") } }));
  const waiting = await store(service, duel({ ruleset: name, party: { ...party, control: "commands" }, enemy }));
  const impact = (await service.post("/v1/impacts", { ruleset: `${name}@1` }, { expect: 202 })).body;

  const views = {
    battles: [player, template],
    [`battles/${fought.id}?seq=8&why=7`]: [player, unit, skill, buff, named("tag")],
    play: [template, player],
    [`play/${waiting.id}`]: [unit, skill],
    rules: [name],
    [`rules/${at(name)}`]: [name, skill],
    [`rules/${at(name)}?section=buffs&id=${at(buff)}&as=json`]: [buff],
    [`rules/${at(name)}/graph`]: [skill, buff],
    [`rules/${at(name)}/import`]: [name],
    [`rules/${at(name)}/try`]: [template],
    [`rules/${at(name)}/versions`]: [skill],
    balance: [template],
    "balance/matchups": [template],
    "balance/impacts": [name],
    [`balance/impacts/${impact.id}`]: [name, template],
    arenas: [arena],
    [arenaPath]: [arena, player],
    [`${arenaPath}/players/${at(player)}`]: [player, template],
  };
  await inConsole(service, async (page) => {
    const tooWide = [];
    for (const [view, texts] of Object.entries(views)) {
      await page.open(view);
      for (const text of texts) await page.locator("main", { hasText: text }).waitFor();
      assert.equal(await page.locator("main img").count(), 0, view);
      if ((await page.evaluate(() => document.documentElement.scrollWidth)) > PHONE.width) tooWide.push(view);
    }
    assert.deepEqual(tooWide, []);
  }, { viewport: PHONE });
});

test("the theme follows the system until one is chosen, which lasts", async (t) => {
  await inConsole(await startService(t), async (page) => {
    const isDark = () => page.evaluate(() => Number(getComputedStyle(document.body).backgroundColor.match(/\d+/)) < 128);
    await page.open("");
    assert.equal(await isDark(), true);
    await page.button("Theme: auto").click();
    await page.reload();
    await page.button("Theme: light").waitFor();
    assert.equal(await isDark(), false);
  }, { colorScheme: "dark" });
});

test("it works under a proxy's prefix, and says what to do while its origin is refused", async (t) => {
  const service = await startService(t);
  await store(service, duel());
  const proxy = http.createServer((request, response) => {
    if (!request.url.startsWith("/tools/")) return response.writeHead(404).end();
    const headers = { ...request.headers, host: `127.0.0.1:${service.port}` };
    const passed = http.request(service.url + request.url.slice("/tools".length), { method: request.method, headers });
    passed.on("response", (answer) => answer.pipe(response.writeHead(answer.statusCode, answer.headers)));
    request.pipe(passed.on("error", () => response.destroy()));
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  t.after(() => proxy.close());
  const origin = `http://127.0.0.1:${proxy.address().port}`;
  const restart = (allowed) => {
    service.env.RIPOSTE_ALLOW_ORIGIN = allowed;
    return service.restart();
  };
  await inConsole({ url: `${origin}/tools` }, async (page) => {
    await page.goto(`${origin}/tools/#/battles`);
    await page.sees("--allow-origin");

    await restart(origin);
    await page.reload();
    await page.link("Replay").click();
    await page.sees("HP over time");
    await page.open("play");

    // This 403 is not about a key, so none is asked for.
    await restart("https://tools.example");
    await page.button("Start the battle").click();
    await page.getByRole("alert").getByText("--allow-origin").waitFor();
    assert.equal(await page.button("Enter a key").count(), 0);
  }, { refusals: [403] });
});
