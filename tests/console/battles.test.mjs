import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { duel } from "../service/support/game.mjs";
import { match } from "../service/support/played.mjs";
import { startService } from "../service/support/service.mjs";
import { assertBarsShow, example, inConsole, PHONE, rowsOf, store } from "./support/browser.mjs";

const seqOf = async (page) => Number(await page.getByRole("slider").inputValue());

test("with no battles, one click runs an example, which plays to its result", async (t) => {
  const service = await startService(t);
  await inConsole(service, async (page) => {
    await page.open("");
    await page.button("Run an example").click();
    await page.field("Speed").selectOption("32");
    await page.button("Play").click();
    await page.locator(".caption", { hasText: "The battle ends. Outcome: the party wins (fought to the finish)" }).waitFor();

    const [{ id }] = await service.items("/v1/battles");
    await assertBarsShow(page, (await service.get(`/v1/battles/${id}`)).body);
    assert.deepEqual(await service.items("/v1/rulesets"), []);
  });
});

test("a battle is found, scrubbed and explained, and its address brings all that back", async (t) => {
  const service = await startService(t);
  const { id } = await store(service, { ...example("starter"), party: { ...example("starter").party, id: "player 9" } });
  for (let n = 0; n < 26; n++) await store(service, duel());
  const { events, units } = (await service.get(`/v1/battles/${id}`)).body;
  const hit = events.find(({ type, depth, breakdown }) => type === "damage" && depth > 0 && breakdown.length > 2);
  const why = (await service.get(`/v1/battles/${id}/events/${hit.seq}/why`)).body.items;

  await inConsole(service, async (page) => {
    await page.open("battles");
    assert.equal((await rowsOf(page)).length, 25);
    await page.follow(page.button("Show more"));
    assert.equal((await rowsOf(page)).length, 27);
    await page.field("Participant").fill("player 9");
    await page.follow(page.button("Search"));
    assert.deepEqual((await rowsOf(page)).map(([party, enemy]) => [party.slice(0, 8), enemy.slice(0, 13)]), [["player 9", "sunken-belfry"]]);
    await page.follow(page.link("Replay"));

    const slider = await page.getByRole("slider").boundingBox();
    await page.mouse.click(slider.x + slider.width / 2, slider.y + slider.height / 2);
    assert.ok(Math.abs((await seqOf(page)) - events.length / 2) < 5);
    await page.keyboard.press("Home");
    await page.keyboard.press("ArrowRight");
    assert.equal(await seqOf(page), 1);
    await page.keyboard.press("Shift+ArrowRight");
    assert.equal(await seqOf(page), events.find(({ type }) => type === "turn_start").seq);
    await page.keyboard.press("]");
    const { seq, order } = events.find(({ type, round }) => type === "round_start" && round === 2);
    assert.equal(await seqOf(page), seq);
    assert.deepEqual(await page.locator(".order .due").allTextContents(), order);
    await page.keyboard.press(" ");
    await page.button("Pause").click();

    await page.getByRole("slider").fill(`${hit.seq}`);
    const indent = async (at) => (await page.locator(`[data-seq="${at}"] .clip`).boundingBox()).x;
    const trigger = why.findLast(({ type }) => type === "trigger");
    assert.ok((await indent(trigger.cause)) < (await indent(trigger.seq)) && (await indent(trigger.seq)) < (await indent(hit.seq)));
    await page.locator(`.unit[data-unit="${hit.target}"] .float`).last().click();
    await page.waitForURL(`**/battles/${id}?seq=${hit.seq}&why=${hit.seq}`);

    await page.reload();
    await page.settled();
    assert.equal(await seqOf(page), hit.seq);
    const steps = await rowsOf(page.locator(".breakdown"));
    assert.deepEqual(steps.slice(0, 3).map((step) => Math.round(step[2])), hit.breakdown.slice(0, 3).map(({ amount }) => Math.round(amount)));
    assert.equal(steps.at(-1)[2], `${hit.amount}`);
    assert.deepEqual(await page.locator(".causes .seq").allTextContents(), why.map((event) => `${event.seq}`));
    await page.locator(".causes button").nth(2).click();
    assert.equal(await seqOf(page), why[2].seq);

    await page.keyboard.press("Escape");
    await page.locator(".caption").click();
    assert.equal(await page.locator(".causes .seq").last().textContent(), `${why[2].seq}`);

    for (const isShown of [({ shield }) => shield > 0, ({ stacks }) => stacks > 1]) {
      const added = events.find((event) => event.type === "buff_added" && isShown(event));
      await page.getByRole("slider").fill(`${added.seq}`);
      await assertBarsShow(page, (await service.get(`/v1/battles/${id}/state?seq=${added.seq}`)).body);
    }

    const dealt = (await rowsOf(page.locator(".damage"))).map(([unit, , amount]) => [unit, Number(amount)]);
    assert.deepEqual(Object.fromEntries(dealt), Object.fromEntries(units.filter((unit) => unit.damage_dealt).map((unit) => [unit.id, unit.damage_dealt])));
    await page.field("Group the damage").selectOption("skill");
    await page.sees("duelist Lunge");
    await page.getByRole("img", { name: "HP over time" }).click();
    assert.ok((await seqOf(page)) > events.length / 3);
  });
});

test("a total of damage opens into its hits, each with its causes, and has an address", async (t) => {
  const service = await startService(t);
  const { id, units } = await store(service, example("starter"));
  const { events } = (await service.get(`/v1/battles/${id}`)).body;
  const total = units.find((unit) => unit.id === "duelist").damage_dealt;
  const hits = events.filter(({ type, source }) => type === "damage" && source === "duelist");
  const lunges = hits.filter(({ skill }) => skill === "lunge");
  const expected = (some) => some.map(({ target, round, amount }) => [target, `${round}`, `${amount}`]);
  await inConsole(service, async (page) => {
    const damage = page.locator(".damage");
    const listed = async () => (await rowsOf(damage)).map(([target, , round, amount]) => [target, round, amount]);
    await page.open(`battles/${id}`);
    await damage.locator("tr", { hasText: "duelist" }).getByRole("button", { name: `${total}` }).click();
    await page.sees(`duelist dealt ${total} in ${hits.length} hits`);
    assert.deepEqual(await listed(), expected(hits));

    await damage.locator("p span", { hasText: "Lunge" }).getByRole("button").click();
    await page.waitForURL("**?dealt=duelist&with=Lunge");
    await page.reload();
    await page.settled();
    assert.deepEqual(await listed(), expected(lunges));
    await damage.locator("tbody button").last().click();
    assert.equal(await page.locator(".causes .seq").last().textContent(), `${lunges.at(-1).seq}`);
    assert.ok((await page.locator(".inspector").boundingBox()).y >= 0);

    await page.button("All totals").click();
    await page.field("Group the damage").selectOption("skill");
    await page.reload();
    await page.sees("duelist Lunge");
  });
});

test("a replay shows the score and the rewards, when the rules have them", async (t) => {
  const service = await startService(t);
  const request = example("dungeon");
  const won = await store(service, request);
  const lost = await store(service, { ...request, party: { units: [{ ...request.party.units[0], hp: 1 }] } });
  const plain = await store(service, duel());
  await inConsole(service, async (page) => {
    const card = page.locator(".rewards");
    const shown = (amount) => amount.toLocaleString("en");
    const { score, rewards } = won;
    await page.open(`battles/${won.id}`);
    assert.deepEqual(await card.locator("dd").allTextContents(), [score.party, score.enemy, rewards.xp].map(shown));
    assert.deepEqual(await rowsOf(card), [
      ...rewards.units.map(({ id, xp_gained, level, levels_gained }) => [id, `+${shown(xp_gained)}`, `${level - levels_gained} → ${level}`]),
      ...rewards.loot.map(({ item, count }) => [item, shown(count)]),
    ]);
    await page.open(`battles/${lost.id}`);
    await page.sees("Only a party that wins is rewarded");
    assert.deepEqual(await card.locator("dd").allTextContents(), [lost.score.party, lost.score.enemy].map(shown));
    await page.open(`battles/${plain.id}`);
    assert.equal(await card.count(), 0);
  });
});

test("a false claim shows in the list, and its replay says what was wrong", async (t) => {
  const service = await startService(t);
  const { id } = await store(service, match("client"));
  const claim = { commands: [{ turn: 1, unit: "knight", skill: "nuke" }], claimed: { outcome: "party", digest: "forged" } };
  await service.post(`/v1/battles/${id}/verify`, claim, { expect: 200 });
  await inConsole(service, async (page) => {
    await page.open("battles");
    await page.locator("tbody .badge", { hasText: "False claim" }).waitFor();
    await page.open(`battles/${id}?seq=1`);
    await page.getByText("'nuke'").waitFor();
    await page.locator(".caption", { hasText: "the enemy wins (the client's claim was false)" }).waitFor();
  });
});

test("on a phone the replay's buttons take one line, and the damage names its skills", async (t) => {
  const service = await startService(t);
  const { id } = await store(service, example("starter"));
  await inConsole(service, async (page) => {
    await page.open(`battles/${id}?by=skill`);
    const [play, speed] = [await page.button("Play").boundingBox(), await page.field("Speed").boundingBox()];
    assert.ok(speed.y < play.y + play.height);
    assert.ok(await page.locator(".damage .clip", { hasText: "duelist Lunge" }).evaluate((name) => name.scrollWidth <= name.clientWidth));
  }, { viewport: PHONE });
});

test("the grid shows walls, moves and projectiles, and every example ends on its result", async (t) => {
  const service = await startService(t);
  await inConsole(service, async (page) => {
    for (const name of ["gacha", "party-rpg", "tactics", "dungeon"]) {
      const battle = await store(service, example(name));
      await page.open(`battles/${battle.id}`);
      await page.button("To the end").click();
      await assertBarsShow(page, battle);
    }
    const [{ id }] = await service.items("/v1/battles");
    const { events } = (await service.get(`/v1/battles/${id}`)).body;
    const [move, shot] = ["move", "projectile"].map((wanted) => events.find(({ type }) => type === wanted));
    await page.getByRole("slider").fill(`${move.seq}`);
    assert.equal(await page.locator(`.token[data-unit="${move.target}"]`).getAttribute("data-at"), `${move.path.at(-1)}`);
    assert.deepEqual([await page.locator(".walk").count(), await page.locator(".projectile").count()], [1, 0]);
    await page.getByRole("slider").fill(`${shot.seq}`);
    assert.equal(await page.locator(".projectile").count(), 1);
    const walls = example("dungeon").ruleset.encounters.belfry.grid.join("").match(/#/g);
    assert.equal((await page.locator(".wall").getAttribute("d")).match(/M/g).length, walls.length);
  });
});

test("a battle of 200,000 events scrolls with only a screenful of rows in the page", async (t) => {
  const service = await startService(t);
  const ruleset = {
    format: 1,
    battle: { max_rounds: 10_000 },
    skills: { flurry: { actions: [{ action: "damage", amount: 1, hits: 20 }] } },
    templates: { fighter: { attributes: { max_hp: 1_000_000, speed: 10 }, skills: ["flurry"] } },
  };
  const battle = await store(service, duel({ ruleset }));
  assert.equal(battle.reason, "work_limit");
  await inConsole(service, async (page) => {
    await page.open(`battles/${battle.id}`);
    await page.getByRole("group", { name: "Events" }).evaluate((log) => (log.scrollTop = log.scrollHeight / 2));
    await page.waitForFunction(() => document.querySelector(".log-row").dataset.seq > 90_000);
    assert.ok((await page.locator(".log-row").count()) < 80);
    await page.locator(".log-row.is-damage").nth(12).click();
    assert.equal(await page.locator(".causes li").count(), 5);
    await page.keyboard.press("End");
    assert.ok((await seqOf(page)) >= 199_999);
    await assertBarsShow(page, battle);

    await page.locator(".damage button").first().click();
    await page.follow(page.button("Show more"));
    assert.equal((await rowsOf(page.locator(".damage"))).length, 100);
  });
});

test("a number with more digits than a double holds is explained like any other", async (t) => {
  const service = await startService(t);
  const request = readFileSync(new URL("../archive/requests/arithmetic.json", import.meta.url));
  const { body, bytes } = await service.post("/v1/battles", { seed: 1, ...JSON.parse(request) }, { expect: 201 });
  const [long] = `${bytes}`.match(/(?<="amount":)[\d.]{17,}/g).filter((text) => `${Number(text)}` !== text);
  const hit = body.events.find(({ breakdown }) => breakdown?.some(({ amount }) => amount === Number(long)));
  await inConsole(service, async (page) => {
    await page.open(`battles/${body.id}?why=${hit.seq}`);
    assert.equal((await rowsOf(page.locator(".breakdown"))).at(-1)[2], hit.amount.toLocaleString("en"));
  });
});

test("a wrong link, a wrong filter and a lost connection each say what to do", async (t) => {
  const service = await startService(t);
  await inConsole(service, async (page) => {
    await page.open("battles/nothing");
    await page.sees("Check the link");
    await page.open("no/such/view");
    await page.sees("There is no such page");
    await page.open("battles?participant=nobody");
    await page.sees("No battle matches");
    await page.open("battles?since=yesterday");
    await page.getByRole("alert").filter({ hasText: "since" }).waitFor();
    await page.route("**/v1/battles*", (route) => route.abort(), { times: 1 });
    await page.open("battles");
    await page.sees("The service can't be reached");
    await page.button("Try again").click();
    await page.sees("No battles yet");
  }, { refusals: [404, 422, "net::ERR_FAILED"] });
});
