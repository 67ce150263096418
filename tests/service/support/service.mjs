// Runs the real binary on loopback. Every answer that passes through here is checked against the OpenAPI document.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import http from "node:http";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { asBody, binary, environment, scratch } from "./command.mjs";
import { checkAnswer } from "./contract.mjs";
import { databaseFor, onPostgres } from "./database.mjs";

/**
 * Starts a service that ends with the test `t`. Options: `args` and `env` for `riposte serve`; `folder`, its working
 * directory, which holds riposte.db; `database`, a URL to use in its place;
 * `time`, to run it on a clock that only `setTime` moves;
 * `program`, another copy of the binary; `launcher`, the words of a command that ends by becoming the service.
 */
export async function startService(t, options = {}) {
  const service = new Service(options);
  t.after(() => service.stop("SIGKILL"));
  await service.start();
  return service;
}

class Service {
  /** What it has written to standard error; under long load, only the last few megabytes. */
  log = "";
  /** An API key for every call. */
  key;

  constructor({ args = [], env, folder = scratch(), database = onPostgres && databaseFor(folder), time, program = binary, launcher = [] }) {
    this.launcher = launcher;
    this.program = program;
    this.folder = folder;
    this.database = database || join(folder, "riposte.db");
    this.args = ["serve", "--port", "0", ...args, ...(time ? ["--clock-file", "clock"] : [])];
    this.env = environment({ ...(database && { RIPOSTE_DB: database }), ...env });
    if (time) this.setTime(time);
  }

  async start() {
    const [program, ...words] = [...this.launcher, this.program, ...this.args];
    this.process = spawn(program, words, { cwd: this.folder, env: this.env, stdio: ["ignore", "pipe", "pipe"] });
    this.process.stderr.on("data", (text) => {
      if (this.log.length > 8e6) this.log = this.log.slice(this.log.indexOf("\n", 7e6) + 1);
      this.log += text;
    });
    this.ended = once(this.process, "close");
    const [line] = await Promise.race([once(createInterface(this.process.stdout), "line"), this.ended]);
    assert.match(`${line}`, /http:\/\/\S+$/, `the service did not start: ${this.log}`);
    this.url = line.split(" ").at(-1);
    this.port = Number(new URL(this.url).port);
    this.agent = new http.Agent({ keepAlive: true });
  }

  /** Gives the exit code. */
  async stop(signal = "SIGTERM") {
    this.process.kill(signal);
    const [code] = await this.ended;
    this.agent?.destroy();
    return code;
  }

  async restart(signal) {
    await this.stop(signal);
    await this.start();
  }

  /** Ends once every thread has stopped: on a busy machine, some work on for a while after the signal. */
  async freeze() {
    this.process.kill("SIGSTOP");
    const threads = `/proc/${this.process.pid}/task`;
    const isStopped = (id) => {
      try {
        return /^State:\s+T/m.test(readFileSync(`${threads}/${id}/status`, "utf8"));
      } catch {
        // It has just ended, and the next list will lack it.
        return false;
      }
    };
    for (const deadline = Date.now() + 60_000; !readdirSync(threads).every(isStopped); await sleep(5)) {
      assert.ok(Date.now() < deadline, "the service did not stop");
    }
  }

  thaw() {
    this.process.kill("SIGCONT");
  }

  setTime(time) {
    // Renamed into place, so that the service never reads half of it.
    writeFileSync(join(this.folder, "clock.new"), new Date(time).toISOString());
    renameSync(join(this.folder, "clock.new"), join(this.folder, "clock"));
  }

  /** Gives `status`, `headers`, `bytes` and `body`. A 500 fails the test, unless it is the `expect`ed status. */
  async call(method, path, { body, headers, expect } = {}) {
    const request = http.request(this.url, { method, path, headers, agent: this.agent });
    if (this.key) request.setHeader("Authorization", `Bearer ${this.key}`);
    request.end(body === undefined ? undefined : asBody(body));
    const [response] = await once(request, "response");
    const chunks = [];
    for await (const chunk of response) chunks.push(chunk);
    const answer = { status: response.statusCode, headers: response.headers, bytes: Buffer.concat(chunks) };
    const shown = () =>
      `${method} ${path} gave ${answer.status}: ${answer.bytes.subarray(0, 2000)}\n${this.log.slice(-4000)}`;
    if (expect ? answer.status !== expect : answer.status === 500) assert.fail(shown());
    return { ...answer, body: checkAnswer(method, path, answer), reused: request.reusedSocket };
  }

  get(path, options) {
    return this.call("GET", path, options);
  }

  put(path, body, options) {
    return this.call("PUT", path, { body, ...options });
  }

  post(path, body, options) {
    return this.call("POST", path, { body, ...options });
  }

  /** Every item of a list, following `next`. */
  async items(path) {
    const items = [];
    for (let cursor = ""; cursor !== null; ) {
      const { body } = await this.get(`${path}${path.includes("?") ? "&" : "?"}cursor=${cursor}`, { expect: 200 });
      items.push(...body.items);
      cursor = body.next;
    }
    return items;
  }
}
