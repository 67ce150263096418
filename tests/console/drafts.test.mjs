// A designer's work is never lost.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { merged } from "../../console/rules/merge.js";
import { rules } from "../service/support/game.mjs";
import { startService } from "../service/support/service.mjs";
import { inConsole } from "./support/browser.mjs";

const FIGHTER = "rules/game?section=templates&id=fighter";
const latest = async (service) => (await service.get("/v1/rulesets/game")).body.ruleset;

async function publish(service, change = () => {}) {
  const ruleset = rules();
  change(ruleset);
  await service.put("/v1/rulesets/game", ruleset, { expect: 201 });
  return service;
}

async function publishDraft(page, version) {
  await page.open("rules/game/publish");
  await page.button(`Publish as version ${version}`).click();
  await page.sees("All versions");
}

test("edits are merged field by field, and a list that was reordered or an entry that was removed is a clash", () => {
  const merge = (base, mine, theirs) => {
    const { rules: result, clashes } = merged({ base: { s: base }, mine: { s: mine }, theirs: { s: theirs } }, new Map());
    return [result.s, clashes.map(({ path }) => path.join("/"))];
  };
  assert.deepEqual(merge({ a: [{ x: 1 }, 2] }, { a: [{ x: 5 }, 2] }, { a: [{ x: 1, y: 2 }, 3] }), [{ a: [{ x: 5, y: 2 }, 3] }, []]);
  assert.deepEqual(merge({ a: [1, 2] }, { a: [1, 3] }, { a: [2, 1] })[1], ["s/a"]);
  assert.deepEqual(merge({ a: { x: 1 }, b: 1 }, { a: { x: 2 } }, { b: 1 }), [{}, ["s/a"]]);
  assert.deepEqual(merge(undefined, { a: { x: 1 }, b: 1 }, { a: { y: 1 } }), [{ a: { y: 1 }, b: 1 }, ["s/a"]]);
});

test("two designers' edits to one template both stay, and a real clash is theirs to settle", async (t) => {
  const service = await publish(await startService(t));
  await inConsole(service, async (page) => {
    await page.open(FIGHTER);
    await page.field("attributes speed").fill("77");
    await publish(service, (all) => (all.templates.fighter.attributes.max_hp = 9000));
    await page.open("rules/game/try");
    const asked = page.waitForRequest(/simulations/);
    await page.button("Simulate").click();
    assert.equal((await asked).postDataJSON().battle.ruleset, "game@1");
    await page.follow(page.button("Move my edits onto version 2"));
    await publishDraft(page, 3);
    assert.deepEqual((await latest(service)).templates.fighter.attributes, { max_hp: 9000, speed: 77 });

    await page.open(FIGHTER);
    await page.field("attributes speed").fill("5");
    await publish(service, (all) => (all.templates.fighter.attributes.speed = 6));
    await page.open("rules/game/publish");
    assert.ok(await page.button("Move my edits onto version 4").isDisabled());
    await page.field("Keep mine for templates fighter attributes speed").check();
    await page.follow(page.button("Move my edits onto version 4"));
    await publishDraft(page, 5);
    assert.deepEqual((await latest(service)).templates.fighter.attributes, { ...rules().templates.fighter.attributes, speed: 5 });

    // A colleague restores the version that the draft began from.
    const began = await latest(service);
    await page.open(FIGHTER);
    await page.field("attributes speed").fill("8");
    await publish(service);
    await service.put("/v1/rulesets/game", began, { expect: 201 });
    await publishDraft(page, 8);
  });
});

test("a change of form keeps what was there, and every edit can be undone", async (t) => {
  const skill = { target: "enemies", actions: [{ action: "damage", amount: "7", to: "allies" }] };
  const service = await publish(await startService(t), (all) => (all.skills.slash = skill));
  await inConsole(service, async (page) => {
    const drafted = () => page.evaluate(() => JSON.parse(localStorage.getItem("riposte.draft.game"))?.rules.skills.slash);
    await page.open("rules/game?section=skills&id=slash");
    await page.button("More options").first().click();
    assert.deepEqual((await drafted()).target, { from: "enemies" });
    await page.button("Make it simple").first().click();
    for (const kind of ["add_buff", "extra_turn", "damage"]) await page.field("actions 1 action").selectOption(kind);
    assert.equal(await drafted(), undefined);

    await page.field("actions 1 amount").pressSequentially("99");
    const typed = await drafted();
    await page.follow(page.button("Undo"));
    assert.equal(await drafted(), undefined);
    await page.follow(page.button("Redo"));
    assert.deepEqual(await drafted(), typed);

    await page.button("JSON").click();
    await page.setJson('{"name": "Half done", "cooldown": ');
    await page.open("rules/game/publish");
    assert.ok(await page.button("Publish as version 2").isDisabled());
    await page.reload();
    await page.follow(page.link("skills › slash"));
    await page.locator(".CodeMirror").click();
    await page.keyboard.type("2}");
    assert.deepEqual(await drafted(), { name: "Half done", cooldown: 2 });
  }, { refusals: [422] });
});

test("a new ruleset has first steps, downloads as JSON and sheets, and a misspelt id is pointed out", async (t) => {
  const service = await startService(t);
  await service.put("/v1/rulesets/game", { format: 1 }, { expect: 201 });
  await inConsole(service, async (page) => {
    await page.open("rules/game");
    await page.follow(page.button("Add a first skill and template"));
    await page.open("rules/game/try");
    await page.button("Simulate").click();
    await page.sees("Party wins");
    await publishDraft(page, 2);

    await page.open("rules/game/download");
    const download = async (name) => {
      const [file] = await Promise.all([page.waitForEvent("download"), page.link(name).click()]);
      return readFileSync(await file.path(), "utf8");
    };
    assert.deepEqual(JSON.parse(await download("game.json")), await latest(service));
    const sheet = await download("templates.csv");
    await page.open("rules/game/import");
    const upload = (text) => page.field("Spreadsheets").setInputFiles({ name: "templates.csv", mimeType: "text/csv", buffer: Buffer.from(text) });
    await upload(sheet);
    await page.sees("The sheets change nothing");
    await upload(sheet.replace("fighter", "figther"));
    await page.sees("Did you mean fighter?");
  }, { refusals: [422] });
});
