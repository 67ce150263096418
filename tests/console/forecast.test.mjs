import assert from "node:assert/strict";
import test from "node:test";
import { startService } from "../service/support/service.mjs";
import { inConsole } from "./support/browser.mjs";

const ruleset = {
  format: 1,
  skills: {
    smash: { name: "Smash", accuracy: "80%", actions: [{ action: "damage", amount: "random(37, 40)" }] },
    rest: { name: "Rest", target: "self", actions: [{ action: "heal", amount: 1 }] },
    nip: { actions: [{ action: "damage", amount: 1 }] },
    maul: { actions: [{ action: "damage", amount: 100 }] },
  },
  templates: {
    fighter: { attributes: { max_hp: 100, speed: 10 }, skills: ["smash", "rest"] },
    rat: { attributes: { max_hp: 40, speed: 1 }, skills: ["nip", "maul"] },
  },
};

test("a choice shows its odds before it is made, and the search plays the other side", async (t) => {
  const service = await startService(t);
  await service.put("/v1/rulesets/game", ruleset);
  await inConsole(service, async (page) => {
    await page.open("play");
    await page.field("Add to the enemy").selectOption("rat");
    await page.field("Opponent").selectOption("200");
    await page.button("Start the battle").click();

    const smash = page.locator(".skill", { hasText: "Smash" });
    await smash.hover();
    await page.sees("80% to hit · −40 to 0 HP, −30.8 on average · 20% to fall");
    await smash.click();
    await page.locator(".aiming button", { hasText: "rat-2" }).focus();
    await page.locator(".forecast li", { hasText: "rat-2" }).waitFor();
    const [{ id }] = await service.items("/v1/battles");
    assert.equal((await service.get(`/v1/battles/${id}`)).body.waiting[0].turn, 1);

    // Auto-play would only ever nip.
    await page.locator(".skill", { hasText: "Rest" }).click();
    await page.sees("You lost");
    const { enemy, commands } = (await service.get(`/v1/battles/${id}/input`)).body;
    assert.deepEqual([enemy.control, enemy.playouts, commands.at(-1).skill], ["search", 200, "maul"]);
  });
});
