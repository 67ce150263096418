// One short pass each: in Firefox, on PostgreSQL, and behind a proxy's prefix.
import { once } from "node:events";
import http from "node:http";
import test from "node:test";
import { rules } from "../service/support/game.mjs";
import { PostgresServer, createDatabase } from "../service/support/postgres.mjs";
import { startService } from "../service/support/service.mjs";
import { inConsole } from "./support/browser.mjs";
import { startFirefox } from "./support/firefox.mjs";

async function pass(service, { open, click, type, sees }) {
  await service.put("/v1/rulesets/game", rules(), { expect: 201 });
  await open("battles");
  await click("Run an example");
  await sees("HP over time");
  await open("rules/game?section=templates&id=fighter");
  await type("[aria-label='attributes speed']", "7");
  await sees("No faults");
  await click("JSON");
  await sees("max_hp");
  await click("Review");
  await click("Publish as version 2");
  await sees("All versions");
  await open("play?ruleset=game");
  await click("Start the battle");
  await click("Auto this turn");
  await open("audit");
  await sees("ruleset.publish");
}

const passInChromium = (service, url) =>
  inConsole({ url }, (page) =>
    pass(service, {
      open: page.open,
      click: (name) => page.follow(page.button(name).or(page.link(name))),
      type: (selector, text) => page.locator(selector).pressSequentially(text),
      sees: page.sees,
    }));

test("in Firefox", async (t) => {
  const [service, firefox] = await Promise.all([startService(t), startFirefox(t)]);
  await pass(service, { ...firefox, open: (view) => firefox.open(`${service.url}/#/${view}`) });
});

test("on PostgreSQL", async (t) => {
  const server = await PostgresServer.create();
  server.removeAtExit();
  const service = await startService(t, { database: createDatabase(server.url) });
  await passInChromium(service, service.url);
});

test("behind a proxy's prefix", async (t) => {
  const PREFIX = "/tools/riposte";
  const service = await startService(t);
  const proxy = http.createServer((request, response) => {
    if (!request.url.startsWith(`${PREFIX}/`)) return response.writeHead(404).end();
    const { method, headers } = request;
    const onward = http.request(service.url + request.url.slice(PREFIX.length), { method, headers });
    request.pipe(onward).on("response", (answer) => answer.pipe(response.writeHead(answer.statusCode, answer.headers)));
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  t.after(() => proxy.close());
  await passInChromium(service, `http://127.0.0.1:${proxy.address().port}${PREFIX}`);
});
