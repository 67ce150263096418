import assert from "node:assert/strict";
import test from "node:test";
import { keys, makeKey } from "../service/support/access.mjs";
import { eventually } from "../service/support/arena.mjs";
import { duel, rules } from "../service/support/game.mjs";
import { startService } from "../service/support/service.mjs";
import { inConsole, store } from "./support/browser.mjs";

async function lockedService(t) {
  const service = await startService(t);
  await service.put("/v1/rulesets/game", rules(), { expect: 201 });
  const battle = await store(service, duel());
  const [reader, admin] = ["read", "admin"].map((scope) => makeKey(service, scope, scope));
  await service.get("/v1/rulesets", { ...admin, expect: 200 });
  return { service, battle, reader, admin };
}

async function enter(page, key) {
  await page.field("Key").fill(key);
  await page.button("Use this key").click();
}

test("a link asks once for a key, which lasts until it is revoked or forgotten", async (t) => {
  const { service, battle, reader, admin } = await lockedService(t);
  await inConsole(service, async (page) => {
    const addresses = [];
    page.on("request", (request) => addresses.push(request.url()));
    await page.goto(`${service.url}/#/battles/${battle.id}`);
    await page.button("Cancel").click();
    await page.button("Enter a key").click();
    await enter(page, `${reader.key}0`);
    await page.getByRole("dialog").getByText("the API key is unknown").waitFor();
    await enter(page, ` ${reader.key} `);
    await page.button("To the end").waitFor();
    await page.reload();
    await page.button("To the end").waitFor();
    assert.deepEqual(addresses.filter((address) => address.includes(reader.key)), []);
    assert.equal(await page.evaluate(() => localStorage.length), 0);

    assert.equal(keys(service, "revoke", "read").status, 0);
    await eventually(async () => (await service.get("/v1/rulesets", reader)).status === 401);
    await page.link("Rules").click();
    await page.getByRole("dialog").getByText("the API key is revoked").waitFor();
    await enter(page, admin.key);
    await page.link("game").waitFor();

    await page.button("Forget key").click();
    await page.field("Key").waitFor();
    assert.equal(await page.link("game").count(), 0);
  }, { refusals: [401] });
});

test("a read key edits a draft undisturbed, and publishing asks for an admin key and goes on", async (t) => {
  const { service, reader, admin } = await lockedService(t);
  await inConsole(service, async (page) => {
    await page.goto(`${service.url}/#/rules/game`);
    await enter(page, reader.key);
    await page.field("actions 1 amount").fill("50");
    await page.sees("Not checked");
    assert.equal(await page.getByRole("dialog").count(), 0);

    await page.follow(page.link("Review"));
    await page.button("Publish as version 2").click();
    await page.getByRole("dialog").getByText("this needs the scope admin, and the key has read").waitFor();
    await enter(page, admin.key);
    await page.sees("All versions");
    assert.equal((await service.get("/v1/rulesets/game", admin)).body.ruleset.skills.slash.actions[0].amount, 50);
  }, { refusals: [401, 403] });
});
