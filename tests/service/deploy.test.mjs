// The settings that ship in the Docker files and the systemd unit, given to the real binary.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { fileURLToPath } from "node:url";
import { makeKey } from "./support/access.mjs";
import { riposte, scratch } from "./support/command.mjs";
import { startService } from "./support/service.mjs";

const root = fileURLToPath(new URL("../..", import.meta.url));
const read = (file) => readFileSync(join(root, file), "utf8");

/** The RIPOSTE_* variables that a file sets, less the path of the database. */
function settings(file) {
  const pairs = [...read(file).matchAll(/(?<![$\w])(RIPOSTE_(?!DB)\w+)(?:=|: )"?([^\s"]+)/g)];
  assert.ok(pairs.length > 0, file);
  return Object.fromEntries(pairs.map((pair) => pair.slice(1)));
}

async function startImage(t, { env, ...options }) {
  const service = await startService(t, { env: { ...settings("docker/Dockerfile"), ...env }, ...options });
  service.url = `http://127.0.0.1:${service.port}`;
  await service.get("/readyz", { expect: 200 });
  return service;
}

test("the image's settings wait for a key, and then pass its health check", async (t) => {
  const folder = scratch();
  const refused = riposte(["serve", "--port", "0"], { cwd: folder, env: settings("docker/Dockerfile") });
  assert.deepEqual([refused.status, /riposte keys create/.test(refused.stderr)], [2, true]);
  makeKey({ database: join(folder, "riposte.db") }, "backend", "admin");
  await (await startImage(t, { folder })).get("/v1/rulesets", { expect: 401 });
});

test("the image has certificates, and starts beside a Kubernetes Service that is named riposte", async (t) => {
  assert.match(read("docker/Dockerfile").split(/^FROM /m).at(-1), /apt-get install.* ca-certificates /);
  const env = { RIPOSTE_PORT: "tcp://127.0.0.1:80", RIPOSTE_SERVICE_PORT: "80" };
  assert.match(riposte(["serve", "--db", ":memory:"], { env }).stderr, /must be a file/);
  assert.match(riposte(["serve", "--db", ":memory:"], { env: { RIPOSTE_PORT: "eighty" } }).stderr, /--port/);

  const check = /^HEALTHCHECK .*? CMD ((?:.*\\\n)*.*)/m.exec(read("docker/Dockerfile"))[1];
  const checkedUrl = (port) => `${spawnSync("sh", ["-c", check.replace("curl", "echo")], { env: { RIPOSTE_PORT: port } }).stdout}`;
  assert.match(checkedUrl(env.RIPOSTE_PORT), /127.0.0.1:8080\/readyz/);
  assert.match(checkedUrl("9000"), /127.0.0.1:9000\/readyz/);
  await startImage(t, { env: { ...env, RIPOSTE_INSECURE_NO_KEYS: "true" } });
});

test("the compose file's settings serve the example game with no key, and publish it on loopback only", async (t) => {
  const compose = read("docker/compose.yaml");
  assert.deepEqual(compose.match(/(?<=- ")[\d.:]+(?=")/g), ["127.0.0.1:8080:8080"]);
  const [, ...args] = JSON.parse(/command: (.*)/.exec(compose)[1].replace("/usr/share/riposte/", root));
  const service = await startImage(t, { args, env: settings("docker/compose.yaml") });
  await service.post("/v1/battles", read("examples/starter/battle.json"), { headers: { Host: "localhost:8080" }, expect: 201 });
});

test("the unit's settings start with no key, and it is not restarted for lack of one", async (t) => {
  const env = settings("packaging/debian/default");
  await (await startService(t, { env })).get("/v1/rulesets", { expect: 200 });
  const { status } = riposte(["serve", "--port", "0"], { cwd: scratch(), env: { ...env, RIPOSTE_HOST: "0.0.0.0" } });
  assert.match(read("packaging/riposte.service"), new RegExp(`^RestartPreventExitStatus=${status}$`, "m"));
});

test("the manual has every flag and variable of serve", () => {
  const names = riposte(["serve", "--help"]).stdout.match(/(?<=^ +)--[\w-]+|RIPOSTE_\w+/gm);
  assert.ok(names.length > 40);
  const manual = read("docs/operate/cli.md");
  assert.deepEqual(names.filter((name) => !new RegExp(`\`${name}[\` ]`).test(manual)), []);
});
