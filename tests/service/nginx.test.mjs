// examples/deploy/nginx.conf in a real nginx, changed only in its ports and its files.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import https from "node:https";
import net from "node:net";
import { join } from "node:path";
import test from "node:test";
import { gunzipSync } from "node:zlib";
import { makeKey } from "./support/access.mjs";
import { eventually } from "./support/arena.mjs";
import { asBody, scratch } from "./support/command.mjs";
import { duel, rules } from "./support/game.mjs";
import { lineFor, scrape } from "./support/monitoring.mjs";
import { startService } from "./support/service.mjs";

const servername = "battles.example.com";

async function freePort() {
  const server = net.createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

async function startNginx(t, service) {
  const port = await freePort();
  const site = readFileSync(new URL("../../examples/deploy/nginx.conf", import.meta.url), "utf8")
    .replace("127.0.0.1:8080", `127.0.0.1:${service.port}`)
    .replace("listen 443", `listen 127.0.0.1:${port}`)
    .replaceAll(/\/etc\/ssl\/riposte\/|\/var\/log\/nginx\//g, "");
  const folders = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((use) => `${use}_temp_path ${use};`).join("");
  const cwd = scratch({ "nginx.conf": `daemon off; master_process off; pid pid; events {} http { ${folders}\n${site}}` });
  const certificate = "req -x509 -newkey ed25519 -nodes -keyout privkey.pem -out fullchain.pem -subj".split(" ");
  execFileSync("openssl", [...certificate, `/CN=${servername}`], { cwd, stdio: "pipe" });

  const env = { PATH: `${process.env.PATH}:/usr/sbin` };
  const nginx = spawn("nginx", ["-p", cwd, "-c", "nginx.conf", "-e", "stderr"], { env, stdio: "inherit" });
  t.after(() => nginx.kill());
  const ca = readFileSync(join(cwd, "fullchain.pem"));
  const call = async (method, path, headers, body) => {
    const request = https.request({ host: "127.0.0.1", port, servername, ca, method, path, headers, agent: false });
    const [response] = await once(request.end(body && asBody(body)), "response");
    const chunks = [];
    for await (const chunk of response) chunks.push(chunk);
    const bytes = Buffer.concat(chunks);
    const text = response.headers["content-encoding"] ? gunzipSync(bytes) : bytes;
    return { status: response.statusCode, headers: response.headers, body: JSON.parse(text) };
  };
  await eventually(() => call("GET", "/healthz").catch(() => assert.equal(nginx.exitCode, null)));
  return { call, log: () => readFileSync(join(cwd, "riposte.log"), "utf8") };
}

test("nginx serves the API over TLS, and never exposes a service that has no key", async (t) => {
  const service = await startService(t);
  const { call, log } = await startNginx(t, service);
  for (const Host of [servername, "localhost"]) assert.equal((await call("GET", "/v1/rulesets", { Host })).status, 403);

  const { key, headers } = makeKey(service, "backend", "admin");
  const stored = await call("PUT", "/v1/rulesets/a%2Fb", headers, JSON.stringify(rules()).padEnd(2_000_000));
  assert.deepEqual([stored.status, stored.body.name], [201, "a/b"]);
  const refused = await call("GET", "/v1/rulesets");
  assert.equal(refused.status, 401);
  assert.equal((await call("POST", "/v1/battles", headers, " ".repeat((8 << 20) + 1))).status, 413);

  const asking = { ...headers, "Accept-Encoding": "gzip", "Idempotency-Key": "once" };
  const battle = await call("POST", "/v1/battles", asking, duel());
  assert.equal(battle.status, 201);
  assert.deepEqual((await call("POST", "/v1/battles", asking, duel())).body, battle.body);
  const again = await call("GET", battle.headers.location, asking);
  assert.deepEqual([again.headers["content-encoding"], again.body], ["gzip", battle.body]);
  const { etag } = (await call("GET", "/v1/rulesets/a%2Fb", asking)).headers;
  assert.equal((await call("PUT", "/v1/rulesets/a%2Fb", { ...headers, "If-Match": etag }, rules(11))).status, 201);
  assert.ok((await scrape(service, { headers })).riposte_http_connections >= 2, "nginx keeps its connection");

  assert.equal((await lineFor(service, refused)).status, 401);
  assert.match(log(), new RegExp(`${refused.body.request_id} GET 401`));
  assert.ok(!log().includes(key));
});
