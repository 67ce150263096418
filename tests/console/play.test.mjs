import assert from "node:assert/strict";
import test from "node:test";
import { duel } from "../service/support/game.mjs";
import { startService } from "../service/support/service.mjs";
import { assertBarsShow, example, inConsole, store } from "./support/browser.mjs";

const ruleset = {
  format: 1,
  resources: { mana: { max: 10, start: 0 } },
  skills: {
    smash: { name: "Smash", cooldown: 2, actions: [{ action: "damage", amount: 40 }] },
    nova: { name: "Nova", cost: { mana: 5 }, actions: [{ action: "damage", amount: 99 }] },
    slash: { name: "Slash", actions: [{ action: "damage", amount: 20 }] },
    nip: { actions: [{ action: "damage", amount: 3 }] },
  },
  templates: {
    fighter: { attributes: { max_hp: 100, speed: 10 }, skills: ["smash", "nova", "slash"] },
    rat: { attributes: { max_hp: 40, speed: 1 }, skills: ["nip"] },
  },
};

const skill = (page, name) => page.locator(".skill", { hasText: name });

test("a battle is set up and played to its end, and the bar says why a skill is unavailable", async (t) => {
  const service = await startService(t);
  await service.put("/v1/rulesets/game", ruleset);
  await inConsole(service, async (page) => {
    await page.open("play");
    await page.field("Add to the enemy").selectOption("rat");
    await page.button("Start the battle").click();
    assert.match(await skill(page, "Nova").textContent(), /Needs 5 mana/);
    assert.ok(await skill(page, "Nova").isDisabled());

    await skill(page, "Smash").click();
    await page.locator('.unit[data-unit="rat-2"]').click();
    await page.sees("Cooldown: 2 turns left");
    assert.match(await page.locator('.unit[data-unit="rat-2"]').textContent(), /Fallen/);
    await page.keyboard.press("3");
    await page.sees("Cooldown: 1 turn left");

    await page.open("play");
    await page.link("Play on").click();
    await skill(page, "Slash").click();
    await page.sees("You won");
    const [{ id }] = await service.items("/v1/battles");
    await assertBarsShow(page, (await service.get(`/v1/battles/${id}`)).body);
    const { commands } = (await service.get(`/v1/battles/${id}/input`)).body;
    assert.deepEqual(commands.map(({ skill, targets }) => [skill, targets]), [["smash", ["rat-2"]], ["slash", undefined], ["slash", undefined]]);
  });
});

test("on a grid a unit walks to a chosen cell, and auto-play can finish", async (t) => {
  const service = await startService(t);
  const request = example("dungeon");
  const { id } = await store(service, { ...request, party: { ...request.party, control: "commands" } });
  await inConsole(service, async (page) => {
    await page.open(`play/${id}`);
    await skill(page, "Move or wait").click();
    await page.button("Cell 2, 2").click();
    await page.locator('.token[data-unit="fletch"][data-at="2,2"]').waitFor();
    await page.button("Auto to the end").click();
    await page.button("Skip to now").click();
    await page.link("Watch the replay").waitFor();
    await assertBarsShow(page, (await service.get(`/v1/battles/${id}`)).body);
  });
});

test("one side waits for the other's command, and can surrender", async (t) => {
  const service = await startService(t);
  const { party, enemy } = duel();
  const { id } = await store(service, duel({ party: { ...party, control: "commands" }, enemy: { ...enemy, control: "commands" } }));
  await inConsole(service, async (page) => {
    await page.open(`play/${id}?side=enemy`);
    await page.sees("Waiting for the other side");
    await service.post(`/v1/battles/${id}/commands`, { turn: 1, unit: "knight", skill: "slash" }, { expect: 200 });
    await page.button("Surrender").click();
    await page.sees("You lost");
  });
});

test("in a side's phase the player picks a unit, walks, attacks and ends the phase, over terrain", async (t) => {
  const service = await startService(t);
  const request = example("tactics");
  const { id } = await store(service, { ...request, party: { ...request.party, control: "commands" } });
  await inConsole(service, async (page) => {
    await page.open(`play/${id}`);
    await page.sees("Round 1 · party phase");
    const river = request.ruleset.encounters.ford.grid.join("").match(/~/g);
    assert.equal((await page.locator('[data-terrain="river"] path').getAttribute("d")).match(/M/g).length, river.length);

    await page.button("bram on the grid").click();
    await skill(page, "Move or wait").click();
    assert.equal(await page.button("Cell 5, 2").count(), 0);
    await page.button("Cell 6, 3").click();
    await skill(page, "Strike").click();
    await page.getByRole("group", { name: "Units" }).getByRole("button", { name: "isk" }).waitFor();
    assert.equal(await page.button("bram").count(), 0);
    await page.button("End the phase").click();
    await page.sees("Round 2 · party phase");
    await assertBarsShow(page, (await service.get(`/v1/battles/${id}`)).body);

    await page.button("Auto to the end").click();
    await page.button("Skip to now").click();
    const battle = (await service.get(`/v1/battles/${id}`)).body;
    assert.match(await page.locator(".commands").textContent(), new RegExp(`Stars${battle.results.stars}`));
    const { commands } = (await service.get(`/v1/battles/${id}/input`)).body;
    const taken = commands.slice(0, 3).map(({ unit, skill, cell, end_turn }) => [unit, skill ?? cell ?? end_turn]);
    assert.deepEqual(taken, [["bram", [6, 3]], ["bram", "strike"], [undefined, true]]);
  });
});

test("a waiting player sees each monster's intent and the next round's order", async (t) => {
  const service = await startService(t);
  const { id } = await store(service, {
    ruleset: { ...ruleset, battle: { order: { mode: "sorted", roll: "random(0, 5)", preview: true } } },
    party: { control: "commands", units: [{ id: "hero", template: "fighter" }] },
    enemy: { units: ["rat", "mouse"].map((id) => ({ id, template: "rat", shows_intent: true })) },
  });
  await inConsole(service, async (page) => {
    const next = () => page.getByRole("list", { name: "The next round's order" }).locator(".due").allTextContents();
    await page.open(`play/${id}`);
    assert.deepEqual(await page.locator(".intent:visible").allTextContents(), Array(2).fill("Intends nip on hero"));
    const { events } = (await service.get(`/v1/battles/${id}`)).body;
    assert.deepEqual(await next(), events.find(({ type }) => type === "next_order").order);

    await skill(page, "Smash").click();
    await page.locator('.unit[data-unit="rat"]').click();
    await page.sees("Cooldown: 2 turns left");
    assert.equal(await page.locator(".intent:visible").count(), 1);
    assert.deepEqual(await next(), ["hero", "mouse"]);
  });
});
