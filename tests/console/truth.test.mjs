// The console acts once, says only what is so, and leads to what people look for.
import assert from "node:assert/strict";
import test from "node:test";
import { makeKey } from "../service/support/access.mjs";
import { startArena } from "../service/support/arena.mjs";
import { duel, rules } from "../service/support/game.mjs";
import { begin, match, send } from "../service/support/played.mjs";
import { startService } from "../service/support/service.mjs";
import { count, inParallel } from "../service/support/upkeep.mjs";
import { example, inConsole, rowsOf, store } from "./support/browser.mjs";

const LAPTOP = { width: 1280, height: 800 };

async function assertInSight(locator) {
  const { y, height } = await locator.boundingBox();
  assert.ok(y >= 0 && y + height <= LAPTOP.height, `${locator} is at ${y}`);
}

test("a double click acts once, and typing a level swallows no click", async (t) => {
  const service = await startService(t);
  await service.put("/v1/rulesets/game", rules(), { expect: 201 });
  await inConsole(service, async (page) => {
    await page.open("play?ruleset=game");
    await page.field("Level of fighter").fill("3");
    await page.field("Level of fighter-2").click();
    await page.keyboard.type("4");
    await page.button("Start the battle").dblclick({ delay: 60 });
    await page.button("Auto this turn").waitFor();
    const [{ id }, ...others] = await service.items("/v1/battles");
    assert.deepEqual([others, (await service.get(`/v1/battles/${id}`)).body.events[0].units.map(({ level }) => level)], [[], [3, 4]]);

    // The second click of a pair, on a button that is ready again.
    await page.button("Auto this turn").dispatchEvent("click", { detail: 2 });
    await page.open("balance/impacts");
    assert.equal(count(service, "battle_commands"), 0);
    await page.field("Patch to measure").fill("game");
    await page.button("Measure").dblclick();
    await page.sees("The impact of");
    assert.equal(count(service, "impacts"), 1);
  });
});

test("Play shows the deadline, a refused move and a battle that has timed out, and asks before it finishes one", async (t) => {
  const service = await startService(t, { time: Date.now() });
  const battle = await begin(service, match("commands", "auto", { timeout_seconds: 300 }));
  await inConsole(service, async (page) => {
    await page.open(`play/${battle.id}`);
    await page.sees(/seconds left to move/);
    await page.sees("not started in the console");
    await assertInSight(page.locator(".skill").first());
    page.removeAllListeners("dialog");
    const asked = page.waitForEvent("dialog").then(async (dialog) => [dialog.message(), await dialog.dismiss()]);
    await page.button("Auto to the end").click();
    assert.match((await asked)[0], /a real player's battle/);

    await page.route(/commands/, async (route) => {
      await send(service, battle, { turn: battle.waiting[0].turn, unit: battle.waiting[0].unit, auto: true });
      await route.continue();
    });
    await page.button("Auto this turn").click();
    await page.sees("Your move was not accepted");
    await page.button("Auto this turn").waitFor();
    service.setTime(Date.now() + 3_600_000);
    await page.sees("The time for that move ran out");
    await page.link("Watch the replay").waitFor();
  }, { refusals: [409], viewport: LAPTOP });
});

test("a mistyped key does not replace the one that works", async (t) => {
  const service = await startService(t);
  const { key } = makeKey(service, "support", "read");
  await service.restart();
  await inConsole(service, async (page) => {
    await page.goto(service.url);
    const enter = async (text) => {
      await page.field("Key").fill(text);
      await page.button("Use this key").click();
    };
    await enter(key);
    await page.sees("No battles yet");
    await page.link("Audit").click();
    const refused = page.waitForResponse((response) => response.status() === 401);
    await enter("rpk_mistyped");
    await refused;
    await page.button("Cancel").click();
    await page.link("Rules").click();
    await page.sees("No rulesets yet");
  }, { refusals: [401, 403] });
});

test("the replay shows who is acting, gauges, wind-ups, homing projectiles and deaths", async (t) => {
  const service = await startService(t);
  const [gacha, dungeon] = [await store(service, example("gacha")), await store(service, example("dungeon"))];
  const eventsOf = async ({ id }) => (await service.get(`/v1/battles/${id}`)).body.events;
  await inConsole(service, async (page) => {
    const acting = () => page.locator(".unit.acting").evaluateAll((cards) => cards.map((card) => card.dataset.unit));
    const at = ({ id }, seq) => page.open(`battles/${id}?seq=${seq}`);
    const cutIn = (await eventsOf(gacha)).find(({ type }) => type === "cut_in");
    await at(gacha, cutIn.seq + 1);
    assert.deepEqual(await acting(), [cutIn.source]);
    await assertInSight(page.locator(".log-row[aria-current]"));
    const [{ id, gauge }] = (await service.get(`/v1/battles/${gacha.id}/state?seq=${cutIn.seq + 1}`)).body.units;
    await page.locator(`.unit[data-unit="${id}"] .gauge.turn`).getByText(`${Math.round(gauge * 100)}%`).waitFor();

    await page.keyboard.press("d");
    await page.locator(".inspector:focus .recap").waitFor();
    await page.keyboard.press("Escape");
    await page.getByRole("group", { name: "Deaths" }).getByRole("button").first().click();
    await page.sees("It began this life with");

    const events = await eventsOf(dungeon);
    await at(dungeon, events.find(({ type }) => type === "impact").seq);
    assert.deepEqual(await acting(), []);
    const windup = events.find(({ type }) => type === "windup");
    await at(dungeon, windup.seq);
    await page.locator(`.unit[data-unit="${windup.source}"]`).getByText("Winds up").waitFor();
    await page.locator(`.token[data-unit="${windup.source}"]`).click();
    await page.locator(`.unit[data-unit="${windup.source}"]:focus`).waitFor();

    const fired = events.find(({ flight }) => flight === "homing");
    const hit = events.find(({ type, projectile }) => type === "impact" && projectile === fired.projectile);
    const missile = async (seq) => {
      await at(dungeon, seq);
      const shown = page.locator(".projectile.enemy").first();
      const cell = (await page.locator(`.token[data-unit="${fired.target}"]`).getAttribute("data-at")).split(",");
      assert.deepEqual((await shown.locator(".aim").getAttribute("points")).split(" ").slice(2), cell.map((each) => `${each * 40 + 20}`));
      return shown.locator("path").getAttribute("transform");
    };
    assert.notEqual(await missile(fired.seq), await missile(hit.seq - 1));
  }, { viewport: LAPTOP });
});

test("lists take names and a player's result, and Back returns to the same place", async (t) => {
  const service = await startService(t);
  const named = rules();
  named.skills.slash.name = "Wide Cut";
  await inParallel(30, (seed) => store(service, duel({ ruleset: named, seed })));
  await store(service, example("starter"));
  await inConsole(service, async (page) => {
    await page.open("battles?participant=player-17&result=lost");
    assert.equal((await rowsOf(page)).length, (await service.items("/v1/battles?participant=player-17&outcome=enemy")).length);
    await page.open("battles");
    await page.button("Run an example").waitFor();
    await page.getByText("More filters").click();
    await page.field("Skill").fill("wide cut");
    await page.button("Search").click();
    await page.waitForURL(/skill=slash/);
    await page.settled();
    await page.follow(page.button("Show more"));
    for (const back of [() => page.goBack(), () => page.locator(".crumb").click()]) {
      await page.follow(page.link("Replay").last());
      await back();
      await page.settled();
      assert.match(page.url(), /skill=slash/);
      assert.equal((await rowsOf(page)).length, 30);
      await assertInSight(page.link("Replay").last());
    }

    await page.open("balance");
    await page.sees("These are the battles of");
    assert.deepEqual((await rowsOf(page)).map(([template]) => template), ["fighter"]);
  }, { viewport: LAPTOP });
});

test("an arena shows its groups, snapshots and past seasons, and the audit trail who changed it", async (t) => {
  const { service, path, join, fight, rate } = await startArena(t);
  for (const [id, group] of [["ann", "gold"], ["bob", "gold"], ["cat", "tin"]]) await join(id, "fighter", { group });
  await service.post(`${path}/snapshots`, { key: "monday" }, { expect: 200 });
  await fight("ann", "bob");
  await service.post(`${path}/seasons/1/end?note=early`, undefined, { expect: 200 });
  await fight("bob", "ann");
  await fight("bob", "ann");
  await rate("bob", 2500);
  await inConsole(service, async (page) => {
    const rowsIn = (card) => rowsOf(page.locator(".card").nth(card));
    await page.open("arenas/pit");
    await page.follow(page.getByRole("link", { name: /^gold/ }));
    assert.deepEqual((await rowsIn(0))[0].slice(0, 3), ["1", "bob gold", "2,500"]);
    await page.field("Snapshot").selectOption({ index: 1 });
    await page.settled();
    assert.deepEqual((await rowsIn(0)).map((row) => row[2]), ["1,500", "1,500"]);

    await page.open("arenas/pit?season=1");
    assert.equal((await rowsIn(1)).length, 1);
    await page.field("Player id").fill("cat");
    await page.follow(page.button("Find"));
    await page.sees("Found");
    assert.match(page.url(), /season=1/);

    await page.open("audit");
    assert.deepEqual((await rowsOf(page)).slice(0, 2).map(([what]) => what), ["player.rating", "season.endearly"]);
    await page.follow(page.link("bob"));
    assert.equal((await rowsOf(page)).length, 1);
  });
});
