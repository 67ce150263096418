import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import test from "node:test";
import { eventually, startArena } from "./support/arena.mjs";
import { binary, riposte, scratch } from "./support/command.mjs";
import { startReceiver } from "./support/receiver.mjs";

const players = { ann: "giant", bob: "fighter" };
const firstFailure = (service, name) =>
  eventually(async () => (await service.items(`/v1/webhooks/${name}/deliveries`)).find((delivery) => delivery.attempts > 0));

test("a name that is never resolved holds up only its own webhook", async (t) => {
  const receiver = await startReceiver(t);
  const { service, fight } = await startArena(t, {
    players,
    args: ["--webhook-host", `${receiver.host},stalled.invalid`, "--webhook-timeout", "1"],
    env: { LD_PRELOAD: join(dirname(binary), "tests/libstalled_dns.so") },
  });
  await service.put("/v1/webhooks/stalled", { url: "http://stalled.invalid/" }, { expect: 201 });
  await service.put("/v1/webhooks/sound", { url: receiver.url }, { expect: 201 });
  await fight("ann", "bob");
  assert.match((await firstFailure(service, "stalled")).error, /Timeout/);
  const { id } = await fight("ann", "bob");
  await eventually(() => receiver.got.some(({ text }) => text.includes(id)));
  assert.equal(await service.stop(), 0);
});

test("a webhook goes over TLS, and only to a receiver whose certificate is trusted", async (t) => {
  const folder = scratch();
  const subject = ["-subj", "/CN=receiver", "-addext", "subjectAltName=IP:127.0.0.1"];
  const files = ["-keyout", "key.pem", "-out", "cert.pem"];
  execFileSync("openssl", ["req", "-x509", "-newkey", "rsa:2048", "-nodes", ...subject, ...files], { cwd: folder, stdio: "pipe" });
  const [key, cert] = ["key.pem", "cert.pem"].map((name) => readFileSync(join(folder, name)));
  const receiver = await startReceiver(t, undefined, { key, cert });
  const { service, fight } = await startArena(t, { players, folder, args: ["--webhook-host", receiver.host] });
  await service.put("/v1/webhooks/backend", { url: receiver.url }, { expect: 201 });
  const settled = await fight("ann", "bob");
  const { id, error } = await firstFailure(service, "backend");
  assert.match(error, /certificate/);
  assert.deepEqual(receiver.got, []);

  assert.match(riposte(["serve", "--webhook-ca", "key.pem"], { cwd: folder }).stderr, /'key.pem' has none/);
  service.env.RIPOSTE_WEBHOOK_CA = "cert.pem";
  await service.restart();
  await service.post(`/v1/webhooks/backend/deliveries/${id}/retry`);
  assert.deepEqual(JSON.parse((await eventually(() => receiver.got[0])).text).data, settled);
});
