import assert from "node:assert/strict";
import test from "node:test";
import { rules } from "../service/support/game.mjs";
import { startService } from "../service/support/service.mjs";
import { baseRules, exampleRules, workbook } from "../tables/support.mjs";
import { example, inConsole, rowsOf } from "./support/browser.mjs";

async function serviceWith(t, ruleset) {
  const service = await startService(t);
  await service.put("/v1/rulesets/game", ruleset, { expect: 201 });
  return service;
}

const latest = async (service) => (await service.get("/v1/rulesets/game")).body;
const csv = (name, text) => ({ name, mimeType: "text/csv", buffer: Buffer.from(text) });

test("a skill is edited in its form, tried, published and compared", async (t) => {
  const service = await serviceWith(t, rules());
  await inConsole(service, async (page) => {
    await page.open("rules");
    await page.follow(page.link("game"));
    const amount = page.field("actions 1 amount");
    await amount.fill("self.sped * 3");
    await page.locator(".value", { has: amount }).last().getByText("did you mean 'speed'").waitFor();
    assert.equal(await amount.getAttribute("aria-invalid"), "true");
    await page.follow(page.link("Review"));
    assert.ok(await page.button("Publish as version 2").isDisabled());
    await page.follow(page.link("skills › slash › actions › 0 › amount"));

    await amount.fill("50");
    await page.field("Add a field to slash").selectOption("cooldown");
    await page.button("Add to actions").click();
    await page.field("actions 2 action").selectOption("heal");
    await page.field("actions 2 amount").fill("self.speed");
    await page.field("Add a field to actions 2").selectOption("to");
    await page.button("Move actions 2 up").click();
    await page.sees("No faults");
    await page.reload();

    await page.follow(page.link("Try"));
    await page.getByRole("combobox", { name: "Runs" }).selectOption("200");
    await page.button("Simulate").click();
    await page.locator(".figures", { hasText: "Party wins, draft100.0%" }).waitFor();
    await page.button("Watch a typical win").click();
    await page.sees("loses 50 HP");
    assert.equal((await latest(service)).version, 1);

    await page.open("rules/game/publish");
    await page.button("Publish as version 2").click();
    await page.sees("All versions");
    assert.deepEqual((await rowsOf(page.locator(".diff"))).at(-1), ["skills › slashcooldown", "Added", "–", "1"]);
    const markOf = (tag) => page.locator(`.diff ${tag}`).first().evaluate((value) => getComputedStyle(value, "::before").content);
    assert.deepEqual([await markOf("del"), await markOf("ins")], ['"old "', '"new "']);
    assert.deepEqual((await latest(service)).ruleset.skills.slash, {
      cooldown: 1,
      actions: [{ action: "heal", amount: "self.speed", to: "self" }, { action: "damage", amount: 50 }],
    });

    await page.follow(page.link("Version 1"));
    await page.follow(page.button("Restore as a draft"));
    await page.button("Publish as version 3").click();
    await page.sees("All versions");
    assert.deepEqual((await latest(service)).ruleset, rules());
  }, { refusals: [422] });
});

test("a buff is written as JSON with faults on their lines, and outlives a colleague's version", async (t) => {
  const exact = '{"format": 1, "meta": {"asset": 12345678901234567891}, "skills": {"a": {"cooldown": 1}}}';
  const service = await serviceWith(t, exact);
  await inConsole(service, async (page) => {
    await page.open("rules/game?section=buffs");
    await page.field("Find or add").fill("__proto__");
    await page.follow(page.button("Add “__proto__”"));
    await page.button("JSON").click();
    await page.setJson('{\n"name": "Haste",\n"max_stacks": 2,\n}');
    await page.sees(/Line 3 .*comma after it/);
    await page.setJson('{\n"name": "Haste",\n\n"max_stack": 2\n}');
    await page.sees(/Line 4 .*max_stacks/);
    await page.setJson('{"name": "Haste"}');
    await page.sees("No faults");

    await page.follow(page.link("Review"));
    await service.put("/v1/rulesets/game", exact.replace('"cooldown": 1}}', '"cooldown": 7}}, "buffs": {"theirs": {}}'), { expect: 201 });
    await page.button("Publish as version 2").click();
    await page.follow(page.button("Move my edits onto version 2"));
    await page.button("Publish as version 3").click();
    await page.sees("All versions");
    const text = `${(await service.get("/v1/rulesets/game")).bytes}`;
    for (const kept of ['"buffs":{"__proto__":{"name":"Haste"},"theirs":{}}', '"cooldown":7', "12345678901234567891"]) assert.ok(text.includes(kept), text);
  }, { refusals: [412, 422] });
});

test("a sheet's faults name their cells, and the mended sheet is published", async (t) => {
  const service = await serviceWith(t, rules());
  await inConsole(service, async (page) => {
    await page.open("rules/game/import");
    await page.field("Spreadsheets").setInputFiles(csv("templates.csv", "id,attributes.max_hp,skills\nogre,lots,slash\n"));
    await page.getByRole("alert").filter({ hasText: /templates\.csv.*B2/ }).waitFor();
    await page.field("Spreadsheets").setInputFiles(csv("templates.csv", "\ufeffid;name;attributes.max_hp;skills\r\nogre;Ogré;300;slash\r\n"));
    await page.follow(page.button("Add to the draft"));
    await page.button("Publish as version 2").click();
    await page.sees("All versions");
    assert.deepEqual((await latest(service)).ruleset.templates.ogre, { name: "Ogré", attributes: { max_hp: 300 }, skills: ["slash"] });
  }, { refusals: [422] });
});

test("a studio's own sheet is read by its map, whose faults are shown too", async (t) => {
  const service = await serviceWith(t, rules());
  const map = (heading) => csv("map.json", JSON.stringify({ tables: [{ file: "data/Monsters.csv", section: "templates", key: "No", columns: { [heading]: "attributes.max_hp" } }] }));
  await inConsole(service, async (page) => {
    const alert = (text) => page.getByRole("alert").filter({ hasText: text }).waitFor();
    await page.open("rules/game/import");
    await page.field("Spreadsheets").setInputFiles(csv("Monsters.csv", "No,Life,Notes\n7,300,big\n"));
    await alert(/needs a map/);
    await page.field("Map").setInputFiles(map("Lift"));
    await alert(/\/map\/tables\/0\/columns\/Lift.*did you mean 'Life'/);
    await page.button("Remove the map").click();
    await alert(/needs a map/);
    await page.field("Map").setInputFiles(map("Life"));
    await page.follow(page.button("Add to the draft"));
    await page.button("Publish as version 2").click();
    await page.sees("All versions");
    assert.deepEqual((await latest(service)).ruleset.templates[7], { attributes: { max_hp: 300 } });
  }, { refusals: [422] });
});

test("a sheet whose name tells no section can be given any that the service offers", async (t) => {
  await inConsole(await serviceWith(t, rules()), async (page) => {
    await page.open("rules/game/import");
    await page.field("Spreadsheets").setInputFiles(csv("Book1.csv", "id,value\nbonus,3\n"));
    const [, offered] = (await page.getByRole("alert").locator("li").textContent()).split("one of ");
    const section = page.getByRole("combobox", { name: "Section" });
    assert.deepEqual((await section.locator("option").allTextContents()).slice(1).sort(), offered.split(", ").sort());
    await section.selectOption("constants");
    await page.sees("The sheets make 1 change");
  }, { refusals: [422] });
});

test("a workbook that LibreOffice wrote is uploaded with its warnings, and published", async (t) => {
  const service = await serviceWith(t, baseRules());
  await inConsole(service, async (page) => {
    await page.open("rules/game/import");
    await page.field("Spreadsheets").setInputFiles({ name: "game.xlsx", mimeType: "application/octet-stream", buffer: workbook("game.xlsx") });
    await page.sees(/game\.xlsx · Notes.*named after no section/);
    await page.follow(page.button("Add to the draft"));
    await page.button("Publish as version 2").click();
    await page.sees("All versions");
  });
  await service.put("/v1/rulesets/game", exampleRules(), { expect: 200 });
});

test("the links mark a ring of casts and a ring through an event, and nothing else", async (t) => {
  const { ruleset } = example("starter");
  ruleset.skills.echo = { actions: [{ action: "if", condition: true, then: [{ action: "add_buff", buff: "echoing" }] }] };
  ruleset.buffs.echoing = { triggers: [{ on: "turn_start", source: "self", actions: [{ action: "cast", skill: "echo" }] }] };
  await inConsole(await serviceWith(t, ruleset), async (page) => {
    await page.open("rules/game/graph");
    assert.deepEqual((await page.locator(".vertex.ring text").allTextContents()).sort(), ["echo", "echoing", "en_garde", "riposte"]);
    await page.follow(page.link("Skill eel_knife, adds poison"));
    assert.equal(await page.field("name").inputValue(), "Eel Knife");
  });
});
