// What protects a service that has no key, and what lets other sites' pages call.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import test from "node:test";
import { makeKey } from "./support/access.mjs";
import { eventually } from "./support/arena.mjs";
import { riposte, scratch } from "./support/command.mjs";
import { duel } from "./support/game.mjs";
import { startService } from "./support/service.mjs";

const site = "https://tools.example";

async function startExposed(t, { args = [], ...options }) {
  const service = await startService(t, { args: ["--host", "0.0.0.0", ...args], ...options });
  service.url = `http://127.0.0.1:${service.port}`;
  return service;
}

async function assertHosts(service, hosts, expect) {
  for (const Host of hosts) await service.get("/v1/rulesets", { headers: { Host }, expect });
}

const preflight = (service, Origin) =>
  fetch(`${service.url}/v1/battles`, { method: "OPTIONS", headers: { Origin, "Access-Control-Request-Method": "POST" } });

test("with no key, only loopback is served unless the operator insists", async (t) => {
  for (const host of ["0.0.0.0", "0"]) {
    const { status, stdout, stderr } = riposte(["serve", "--host", host, "--port", "0"], { cwd: scratch() });
    assert.deepEqual([status, stdout], [2, ""]);
    assert.match(stderr, /no API key.*riposte keys create.*--insecure-no-keys/);
  }
  const declined = { RIPOSTE_HOST: "0.0.0.0", RIPOSTE_INSECURE_NO_KEYS: "false" };
  assert.equal(riposte(["serve", "--port", "0"], { cwd: scratch(), env: declined }).status, 2);
  await (await startService(t, { args: ["--host", "localhost"] })).stop();

  const service = await startExposed(t, { args: ["--insecure-no-keys", "--allow-host", "riposte"] });
  await assertHosts(service, ["192.0.2.7:8080", "[2001:db8::1]", "Riposte:8080"], 200);
  await assertHosts(service, ["evil.example"], 403);
  await service.get("/v1/rulesets", { headers: { Origin: site }, expect: 403 });
  await eventually(() => /anyone who reaches the port/.test(service.log));
});

test("with a key, any address and Host are served, and losing the keys opens nothing", async (t) => {
  const folder = scratch();
  const { headers } = makeKey({ database: join(folder, "riposte.db") }, "backend", "play");
  const service = await startExposed(t, { folder });
  await service.post("/v1/battles", duel(), { headers: { ...headers, Host: "battles.example" }, expect: 201 });
  await service.get("/readyz", { headers: { Host: "battles.example" }, expect: 200 });

  execFileSync("sqlite3", ["-cmd", ".timeout 10000", service.database, "DELETE FROM api_keys"]);
  await eventually(async () => (await service.get("/v1/rulesets", { headers })).status === 401);
  await service.get("/v1/rulesets", { expect: 401 });
});

test("with no key, a Host that is not local gets 403", async (t) => {
  const service = await startService(t);
  await assertHosts(service, ["localhost", "LocalHost.:1", "game.localhost:80", "127.0.0.2:9", "[::1]", "[::1]:80"], 200);
  const lookalikes = ["localhost.evil.example", "127.0.0.1.evil.example", "notlocalhost", "localhost:1@evil.example"];
  await assertHosts(service, ["evil.example:8080", "192.0.2.7", "[2001:db8::1]", ...lookalikes], 403);
});

test("with no key, another site's page can do nothing, and the service's own can", async (t) => {
  const service = await startService(t);
  for (const Origin of [site, "null", "http://127.0.0.1:1", `${service.url}.evil.example`]) {
    const answer = await service.post("/v1/battles", duel(), { headers: { Origin }, expect: 403 });
    assert.match(answer.body.detail, /--allow-origin/);
    assert.equal((await preflight(service, Origin)).status, 403);
  }
  assert.deepEqual(await service.items("/v1/battles"), []);
  await service.post("/v1/battles", duel(), { headers: { Origin: service.url }, expect: 201 });
});

test("an allowed origin gets CORS headers, on refusals too, and no other does", async (t) => {
  const service = await startService(t, { env: { RIPOSTE_ALLOW_ORIGIN: "https://Tools.example:443/, http://localhost:3000" } });
  const allowed = ({ headers }) => [headers["access-control-allow-origin"], headers.vary.split(", ").at(-1)];
  for (const Origin of [site, "http://localhost:3000"]) {
    assert.deepEqual(allowed(await service.post("/v1/battles", duel(), { headers: { Origin }, expect: 201 })), [Origin, "Origin"]);
  }
  const foreign = { Origin: `${site}.evil.example` };
  assert.deepEqual(allowed(await service.get("/v1/rulesets", { headers: foreign, expect: 403 })), [undefined, "Origin"]);

  const { headers } = makeKey(service, "page", "read");
  const keyed = await service.get("/v1/rulesets", { headers: { ...headers, ...foreign }, expect: 200 });
  assert.deepEqual(allowed(keyed), [undefined, "Origin"]);
  assert.deepEqual(allowed(await service.get("/v1/rulesets", { headers: { Origin: site }, expect: 401 })), [site, "Origin"]);
  const asked = await preflight(service, site);
  assert.deepEqual([asked.status, asked.headers.get("access-control-allow-origin")], [204, site]);
  assert.match(asked.headers.get("access-control-allow-headers"), /Authorization/);
});

test("an origin or a host that could never match is refused at the start", () => {
  for (const flag of ["origin=*", "origin=tools.example", `origin=${site}/page`, "host=riposte:8080"]) {
    const { status, stderr } = riposte(["serve", "--port", "0", `--allow-${flag}`], { cwd: scratch() });
    assert.equal(status, 2);
    assert.match(stderr, /--allow-\w+ takes one/);
  }
});
