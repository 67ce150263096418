import assert from "node:assert/strict";
import test from "node:test";
import { startService } from "../service/support/service.mjs";
import { inConsole } from "./support/browser.mjs";

const ruleset = {
  format: 1,
  resources: { mana: { max: 9 }, rage: { max: 9 } },
  buffs: { burn: {} },
  action_lists: { afflict: { parameters: ["status"], actions: [{ action: "add_buff", buff: "$status", description: "Always." }] } },
  skills: {
    ember: { name: "Ember", cost: { mana: 2, rage: 1 }, cooldown: "self.level", actions: [{ action: "run", list: "afflict", arguments: { status: "burn" } }] },
    blaze: { extends: "ember", description: "A better ember.", cost: { mana: 1 } },
  },
};

async function serviceWithRules(t) {
  const service = await startService(t);
  await service.put("/v1/rulesets/game", ruleset, { expect: 201 });
  return service;
}

test("the editor keeps extends and descriptions as written, and the links follow parents and lists", async (t) => {
  const service = await serviceWithRules(t);
  await inConsole(service, async (page) => {
    await page.open("rules/game?section=skills&id=blaze");
    assert.equal(await page.field("extends").inputValue(), "ember");
    await page.field("Add a field to blaze").selectOption("charges");
    await page.field("charges").fill("self.level + 1");
    await page.open("rules/game?section=buffs&id=burn&as=json");
    await page.setJson('{\n/* Two\nlines. */ "description": "a // b", // why\n"duraton": {}}');
    await page.sees(/Line 4 .*'duration'/);
    await page.setJson('{"description": "a // b"} // why');
    await page.sees("No faults");
    await page.open("rules/game/graph");
    await page.link("Skill blaze, adds burn").waitFor();
    await page.open("rules/game/publish");
    await page.button("Publish as version 2").click();
    await page.sees("All versions");
  }, { refusals: [422] });
  assert.deepEqual((await service.get("/v1/rulesets/game")).body.ruleset, {
    ...ruleset,
    buffs: { burn: { description: "a // b" } },
    skills: { ...ruleset.skills, blaze: { ...ruleset.skills.blaze, charges: "self.level + 1" } },
  });
});

test("a skill's button shows the cost that it inherits", async (t) => {
  const service = await serviceWithRules(t);
  const side = (id, more) => ({ units: [{ id, attributes: { max_hp: 9 }, skills: ["blaze"] }], ...more });
  const { body } = await service.post("/v1/battles", { ruleset: "game", party: side("a", { control: "commands" }), enemy: side("b") }, { expect: 201 });
  await inConsole(service, async (page) => {
    await page.open(`play/${body.id}`);
    await page.sees(/^Ready · 1 mana, 1 rage$/i);
  });
});
