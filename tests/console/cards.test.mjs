import assert from "node:assert/strict";
import test from "node:test";
import { startService } from "../service/support/service.mjs";
import { assertBarsShow, example, inConsole, store } from "./support/browser.mjs";

const skill = (page, name) => page.locator(".skill", { hasText: name }).first();
const pile = (page, unit, name) => page.locator(`.unit[data-unit="${unit}"] .pile[data-pile="${name}"]`);
const commandsOf = async (service, id) => (await service.get(`/v1/battles/${id}/input`)).body.commands;

/** The example, with the party on commands and its one unit changed. */
function commanding(name, changes) {
  const request = example(name);
  return { ...request, party: { control: "commands", units: [{ ...request.party.units[0], ...changes }] } };
}

async function finish(page) {
  await page.button("Auto to the end").click();
  await page.button("Skip to now").click();
  await page.link("Watch the replay").waitFor();
}

test("a replay's piles follow the log, and end as the result has them", async (t) => {
  const service = await startService(t);
  await inConsole(service, async (page) => {
    for (const name of ["deckbuilder", "card-duel"]) {
      const battle = await store(service, example(name));
      await page.open(`battles/${battle.id}`);
      await page.keyboard.press("End");
      await assertBarsShow(page, battle);
      const holders = battle.units.filter((unit) => unit.cards);
      assert.notEqual(holders.length, 0);
      for (const { id, cards } of holders) {
        const shown = await page.locator(`.unit[data-unit="${id}"] [data-card]`).evaluateAll((chips) =>
          chips.map((chip) => [chip.closest(".pile").dataset.pile, Number(chip.dataset.card)]));
        shown.sort(([one], [other]) => one.localeCompare(other));
        assert.deepEqual(shown, cards.map((card) => [card.pile, card.card]), id);
      }
    }
  });
});

test("the deckbuilder is played from the hand, with a mode, a question in mid-skill, and an end of the turn", async (t) => {
  const service = await startService(t);
  const cards = { hand: ["strong_tea", "bail_out", "gaff", "brace"], deck: ["anchor_swing"] };
  const { id } = await store(service, commanding("deckbuilder", { cards, attributes: { hand_size: 0 } }));
  await inConsole(service, async (page) => {
    await page.open(`play/${id}`);
    assert.equal(await pile(page, "keeper", "deck").textContent(), "deck 1");
    assert.match(await page.locator('.unit[data-unit="wight"]').textContent(), /Intends entangle/);
    assert.match(await skill(page, "Gaff").textContent(), /1 energy/);

    await skill(page, "Strong Tea").click();
    await page.button("energy").click();
    await page.button("Confirm").click();
    await skill(page, "Bail Out").click();
    await page.sees("keeper chooses for Bail Out");
    await page.getByRole("group", { name: "ballast" }).getByRole("button", { name: "Brace" }).click();
    await page.button("Confirm").click();
    await skill(page, "Gaff").click();
    await page.locator('.unit[data-unit="bell"]').click();
    await skill(page, "End the turn").click();
    await finish(page);
  });
  assert.deepEqual((await commandsOf(service, id)).slice(0, 5), [
    { turn: 1, unit: "keeper", skill: "strong_tea", card: 2, inputs: { brew: "energy" } },
    { turn: 2, unit: "keeper", skill: "bail_out", card: 3 },
    { turn: 3, unit: "keeper", inputs: { ballast: [5] } },
    { turn: 4, unit: "keeper", skill: "gaff", card: 4, targets: ["bell"] },
    { turn: 5, unit: "keeper" },
  ]);
});

test("in the duel a hireling is placed and attacks, and the other hand stays hidden", async (t) => {
  const service = await startService(t);
  const { id } = await store(service, commanding("card-duel", { cards: { deck: [], hand: [{ skill: "runner", fields: { cost: 0 } }] } }));
  await inConsole(service, async (page) => {
    await page.open(`play/${id}`);
    assert.equal(await pile(page, "moth", "hand").textContent(), "hand 5");
    assert.match(await pile(page, "lantern", "hand").textContent(), /Runner.*cost 0/);
    await page.sees("moth's card goes from deck to hand");

    await skill(page, "Runner").click();
    await page.getByRole("group", { name: "place" }).getByRole("button", { name: "1" }).click();
    await page.button("Confirm").click();
    await page.getByRole("group", { name: "Units" }).getByRole("button", { name: "runner#1" }).click();
    await skill(page, "Attack").click();
    await page.button("End the phase").click();
    await finish(page);
  });
  assert.deepEqual((await commandsOf(service, id)).slice(0, 3), [
    { turn: 1, unit: "lantern", skill: "runner", card: 1, inputs: { place: 1 } },
    { turn: 2, unit: "runner#1", skill: "attack" },
    { turn: 3, side: "party", end_turn: true },
  ]);
});
