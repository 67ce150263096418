// Balance runs the three tools on a draft.
import assert from "node:assert/strict";
import test from "node:test";
import { killChance, rangeBattle, rangeRules } from "../service/support/planted.mjs";
import { startService } from "../service/support/service.mjs";
import { inConsole, PHONE, rowsOf } from "./support/browser.mjs";

const MARKUP = "<img src=x>";

async function rangeService(t) {
  const service = await startService(t);
  const rules = rangeRules();
  rules.skills.shoot.accuracy = "self.aim * 100%";
  await service.put("/v1/rulesets/range", rules, { expect: 201 });
  return service;
}

async function openTool(page, tool, { party, enemy }) {
  await page.open("balance");
  await page.follow(page.link(tool));
  await page.getByText("Equipment, attributes and the rest").click();
  await page.setJson(JSON.stringify({ party, enemy, seed: 1 }));
  await page.getByLabel(/^Runs/).selectOption("200");
}

const cardOf = (page, title) => page.locator(".card", { has: page.getByRole("heading", { name: title }) });

test("one click puts a tuned formula into the draft, on which the next tool then runs", async (t) => {
  const service = await rangeService(t);
  await inConsole(service, async (page) => {
    await openTool(page, "Tune", rangeBattle({ a: 0.2, b: 0.2 }));
    await page.button("Tune").click();
    await page.sees("1 to 16 pointers");
    await page.field("What to vary").fill("/ruleset/skills/shoot/accuracy");
    const filled = await Promise.all(["From", "To", "Within a formula"].map((label) => page.field(label).inputValue()));
    assert.deepEqual(filled, ["50", "200", "self.aim * {}%"]);
    await page.field("Target win rate, in %").fill("50");
    await page.button("Tune").click();
    await page.getByRole("img", { name: "Win rate by value" }).waitFor();
    const [[, formula]] = await rowsOf(page.locator("main"));
    const aim = 0.002 * Number(/\* (.*)%/.exec(formula)[1]);
    assert.ok(Math.abs(killChance([aim, aim]) - 0.5) < 0.12, formula);

    await page.follow(page.button("Put it into the draft"));
    await page.follow(page.link("Review the draft"));
    await page.sees("1 change to publish");
    await page.open("balance/weights");
    await page.sees("Draft: 1 change");
    await page.getByLabel(/^Runs/).selectOption("200");
    await page.button("Weigh").click();
    await page.getByRole("img", { name: "Win rate by aim" }).waitFor();
    await page.sees("Weights: a draft of range");
    const rows = await rowsOf(page.locator("main"));
    assert.deepEqual([rows[0][0], rows.find(([id]) => id === "charm").at(-1)], ["aim", "0 pts"]);

    await page.open("rules/range/publish");
    await page.follow(page.button("Publish as version 2"));
    assert.equal((await service.get("/v1/rulesets/range")).body.ruleset.skills.shoot.accuracy, formula);
  }, { refusals: ["422"] });
});

test("a target out of reach is said to be, and a value of a side goes into the teams", async (t) => {
  await inConsole(await rangeService(t), async (page) => {
    await openTool(page, "Tune", rangeBattle({ a: 0.2 }));
    await page.field("What to vary").fill("/party/units/*/attributes/aim");
    await page.field("From").fill("0.1");
    await page.field("To").fill("0.3");
    await page.button("Tune").click();
    await page.sees("The target lies outside this range");
    await page.follow(page.button("Put it into the teams"));
    await page.follow(page.link("Try it"));
    assert.equal(JSON.parse(await page.locator(".CodeMirror").evaluate(({ CodeMirror }) => CodeMirror.getValue())).party.units[0].attributes.aim, 0.3);
  });
});

test("teams are ranked on a phone, with names as text, and an earlier study can be opened again", async (t) => {
  await inConsole(await rangeService(t), async (page) => {
    await openTool(page, "Teams", rangeBattle({ [MARKUP]: 0.3, b: 0.05, c: 0.05 }, ["spotter", "sniper"]));
    await page.field("How many to pick").fill("2");
    await page.button("Find the best").click();
    await page.sees("Worth more together");
    await page.open("balance/teams");
    await page.follow(cardOf(page, "Earlier studies").getByRole("link"));
    assert.equal((await rowsOf(cardOf(page, "The best teams")))[0][0], "spotter, sniper");
    assert.equal((await rowsOf(cardOf(page, "What each pick adds")))[0][0], MARKUP);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.width);
  }, { viewport: PHONE });
});

test("a study can be cancelled from its page", async (t) => {
  const service = await startService(t, { env: { RIPOSTE_JOB_THREADS: "0" } });
  const { id } = (await service.post("/v1/studies", { tool: "weights", battle: rangeBattle({ a: 0.2 }) }, { expect: 202 })).body;
  await inConsole(service, async (page) => {
    await page.open(`balance/studies/${id}`);
    await page.button("Cancel").click();
    await page.sees("Cancelled");
    await page.open("balance/tune");
    await page.sees("No ruleset is stored");
  });
});
