// docker/cluster-nginx.conf in a real nginx, changed only in its addresses.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import test from "node:test";
import { eventually } from "../service/support/arena.mjs";
import { scratch } from "../service/support/command.mjs";
import { duel } from "../service/support/game.mjs";
import { freePort } from "../service/support/postgres.mjs";
import { startNodes } from "./support.mjs";

async function startProxy(t, nodes) {
  const address = `127.0.0.1:${await freePort()}`;
  const site = readFileSync(new URL("../../docker/cluster-nginx.conf", import.meta.url), "utf8")
    .replace("listen 8080", `listen ${address}`)
    .replaceAll(/node(\d):8080/g, (_, n) => `127.0.0.1:${nodes[n - 1].port}`);
  const folders = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((use) => `${use}_temp_path ${use};`).join("");
  const cwd = scratch({ "nginx.conf": `daemon off; master_process off; pid pid; events {} http { ${folders}\n${site}}` });
  const env = { PATH: `${process.env.PATH}:/usr/sbin` };
  const nginx = spawn("nginx", ["-p", cwd, "-c", "nginx.conf", "-e", "stderr"], { env, stdio: "inherit" });
  t.after(() => nginx.kill());
  await eventually(() => fetch(`http://${address}/readyz`).catch(() => assert.equal(nginx.exitCode, null)));
  return `http://${address}`;
}

test("the compose file's proxy shares calls between the nodes, and passes over one that is dead", async (t) => {
  const nodes = await startNodes(t, 2);
  const proxy = await startProxy(t, nodes);
  const fightAndRead = async () => {
    const posted = await fetch(`${proxy}/v1/battles`, { method: "POST", body: JSON.stringify(duel()) });
    assert.equal(posted.status, 201);
    assert.deepEqual(await (await fetch(proxy + posted.headers.get("location"))).json(), await posted.json());
  };
  for (let n = 0; n < 4; n++) await fightAndRead();
  await eventually(() => nodes.every(({ log }) => log.includes("/v1/battles")));

  await nodes[0].stop("SIGKILL");
  for (let n = 0; n < 4; n++) await fightAndRead();
});
