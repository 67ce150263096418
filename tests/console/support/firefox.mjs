// Drives Debian's Firefox over Marionette, its own protocol. Playwright drives only a build of its own.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import net from "node:net";
import { join } from "node:path";
import { eventually } from "../../service/support/arena.mjs";
import { scratch } from "../../service/support/command.mjs";

// With no names resolved, it reaches nothing but loopback.
const PREFERENCES = { "marionette.port": 0, "network.dns.disabled": true, "network.proxy.type": 0 };

/** Each message is its length, a colon, and JSON. */
async function* messagesOf(socket) {
  let bytes = Buffer.alloc(0);
  for await (const chunk of socket) {
    bytes = Buffer.concat([bytes, chunk]);
    for (let colon; (colon = bytes.indexOf(":")) > 0; ) {
      const end = colon + 1 + Number(bytes.subarray(0, colon));
      if (end > bytes.length) break;
      yield JSON.parse(bytes.subarray(colon + 1, end));
      bytes = bytes.subarray(end);
    }
  }
}

/** Gives `open(url)`, `click(text)`, `type(selector, text)` and `sees(text)`. Each waits for its element. */
export async function startFirefox(t) {
  const settings = Object.entries(PREFERENCES).map(([name, value]) => `user_pref("${name}", ${value});`);
  const profile = scratch({ "user.js": settings.join("\n") });
  const env = { ...process.env, HOME: profile };
  const firefox = spawn("firefox-esr", ["--headless", "--marionette", "--no-remote", "--profile", profile], { env, stdio: "ignore" });
  const ended = once(firefox, "close");
  t.after(() => firefox.kill() && ended);
  const portFile = join(profile, "MarionetteActivePort");
  const socket = net.connect(await eventually(() => existsSync(portFile) && Number(readFileSync(portFile))), "127.0.0.1");
  t.after(() => socket.destroy());
  const messages = messagesOf(socket);
  await messages.next();

  async function send(command, parameters) {
    const text = JSON.stringify([0, 1, `WebDriver:${command}`, parameters]);
    socket.write(`${Buffer.byteLength(text)}:${text}`);
    const [, , error, result] = (await messages.next()).value;
    assert.equal(error?.message, undefined);
    return result?.value;
  }
  await send("NewSession", { timeouts: { implicit: 45_000 } });
  const find = async (using, value) => Object.values(await send("FindElement", { using, value }))[0];
  const settled = "main[not(@aria-busy)]";
  return {
    open: (url) => send("Navigate", { url }),
    click: async (text) => send("ElementClick", { id: await find("xpath", `//${settled}//*[self::a or self::button][.="${text}"]`) }),
    type: async (selector, text) => send("ElementSendKeys", { id: await find("css selector", selector), text }),
    sees: (text) => find("xpath", `//${settled}[contains(., "${text}")]`),
  };
}
