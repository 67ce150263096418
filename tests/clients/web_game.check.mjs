// examples/web-game in Chromium, on the installed npm package.
import assert from "node:assert/strict";
import test from "node:test";
import { inConsole } from "../console/support/browser.mjs";
import { eventually } from "../service/support/arena.mjs";
import { startBackend } from "./backend.mjs";
import { archivedBattles, importNpm } from "./support.mjs";

const message = (page) => page.locator("#message");
const enabled = (page) => page.locator("#choices button:enabled");

async function newBattle(page, backend) {
  await page.goto(backend.url);
  await page.button("New battle").click();
  await page.sees("Your turn.");
}

/** Presses the first button, which plays a card while any can be played, until the battle has ended. */
async function playOut(page) {
  const ended = message(page).filter({ hasText: /network|Victory|sea takes|refused/ });
  for (;;) {
    await enabled(page).or(ended).first().waitFor();
    if ((await ended.count()) > 0) return;
    await enabled(page).first().click();
  }
}

test("a battle is played with the network off, across a reload, and its win is paid once", async (t) => {
  const backend = await startBackend(t);
  await inConsole(backend, async (page) => {
    await newBattle(page, backend);
    await page.button("End turn").click();
    await page.sees("Your turn.");
    const table = await page.locator("main").innerText();
    await page.reload();
    await page.sees("Your turn.");
    assert.equal(await page.locator("main").innerText(), table);

    const floated = new Set();
    await page.exposeFunction("noteFloat", (text) => floated.add(text));
    await page.evaluate(() => {
      const added = (changes) => changes.flatMap(({ addedNodes }) => [...addedNodes]);
      const note = (changes) => added(changes).forEach((node) => node.matches?.(".float") && window.noteFloat(node.textContent));
      new MutationObserver(note).observe(document.body, { childList: true, subtree: true });
    });
    await page.context().setOffline(true);
    await playOut(page);
    await page.sees("Waiting for the network");
    assert.equal(await page.locator("#enemy .unit.dead").count(), 2);
    assert.ok([...floated].some((text) => /^−\d+$/.test(text)), "no damage was animated");
    const [issued] = await backend.service.items("/v1/battles");
    assert.equal(issued.status, "issued");

    const sent = page.waitForResponse("**/claim");
    await page.context().setOffline(false);
    await page.sees("Victory! You earn 100 gold.");
    assert.equal(await page.locator("#gold").innerText(), "100");

    const claim = (await sent).request();
    await backend.stop();
    await backend.start();
    const again = await Promise.all([1, 2, 3].map(async () => (await fetch(claim.url(), { method: "POST", body: claim.postData() })).json()));
    assert.deepEqual(again.map(({ valid, gold }) => [valid, gold]), Array(3).fill([true, 100]));
  }, { refusals: ["ERR_INTERNET_DISCONNECTED"] });
});

test("a tampered claim earns nothing, and forfeits the battle", async (t) => {
  const backend = await startBackend(t);
  await inConsole(backend, async (page) => {
    await page.route("**/claim", (route) => {
      const { commands, claimed } = route.request().postDataJSON();
      return route.continue({ postData: JSON.stringify({ commands, claimed: { ...claimed, outcome: "party" } }) });
    });
    await newBattle(page, backend);
    await page.button("Give up").click();
    await page.sees("The claim was refused");
    assert.equal(await page.locator("#gold").innerText(), "0");
    const [{ id }] = await backend.service.items("/v1/battles");
    assert.equal((await backend.service.get(`/v1/battles/${id}`)).body.reason, "invalid_claim");
  });
});

test("the backend refuses another player's claim, and pays from the feed for a win that it missed", async (t) => {
  const backend = await startBackend(t);
  const engine = await (await importNpm()).loadEngine();
  const post = (path, body) => fetch(`${backend.url}/players/${path}`, { method: "POST", body });
  const { id, input } = await (await post(`ann/battles?engine=${engine.revision}`)).json();
  const battle = engine.loadRulesOf(input).start(input);
  battle.command({ side: "party", auto: true });
  assert.equal((await post(`bob/battles/${id}/claim`, battle.claim())).status, 403);
  assert.equal((await post(`ann/battles/${id}/claim`, "{")).status, 400);
  for (const path of ["/engine/..%2fpackage.json", "/backend.js"]) assert.equal((await fetch(backend.url + path)).status, 404);

  await backend.stop();
  await backend.service.post(`/v1/battles/${id}/verify`, battle.claim(), { expect: 200 });
  await backend.start();
  await eventually(() => backend.goldOf("ann"));
  assert.deepEqual([await backend.goldOf("ann"), await backend.goldOf("bob")], [100, 0]);
});

test("Chromium gives every archived digest", async (t) => {
  const backend = await startBackend(t);
  const battles = archivedBattles();
  await inConsole(backend, async (page) => {
    await page.goto(backend.url);
    const digests = await page.evaluate(async (requests) => {
      const engine = await (await import("@riposte/client")).loadEngine();
      return requests.map((request) => engine.loadRulesOf(request).start(request).result().digest);
    }, battles.map(({ request }) => request));
    assert.deepEqual(digests, battles.map(({ digest }) => digest));
  });
});
