// Throw-away PostgreSQL servers on loopback. They have a password, since other users of the machine can reach them.
import { execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { appendFileSync, chownSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import net from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";

const output = (program, args, options) =>
  execFileSync(program, args, { encoding: "utf8", stdio: "pipe", maxBuffer: 1 << 28, ...options }).trim();

/** Debian keeps the server's programs off the PATH. */
let programs;
export const postgresProgram = (name) => join((programs ??= output("pg_config", ["--bindir"])), name);

/** PostgreSQL refuses to run as root. */
function owner() {
  if (process.getuid() !== 0) return {};
  const [uid, gid] = ["-u", "-g"].map((flag) => Number(output("id", [flag, "nobody"])));
  return { uid, gid };
}

export async function freePort() {
  const server = net.createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** Gives the rows as lines, with `|` between columns. */
export const psql = (url, input) =>
  output(postgresProgram("psql"), ["-XAtq", "--set=ON_ERROR_STOP=1", `--dbname=${url}`], { input });

/** SQL that makes the database again, less the comments and guards that change from one run to the next. */
export const pgDump = (url, ...flags) =>
  output(postgresProgram("pg_dump"), ["--no-owner", ...flags, `--dbname=${url}`]).replace(/^(--|\\(un)?restrict ).*$/gm, "");

/** Makes an empty database on the server of `url`, and gives its URL. */
export function createDatabase(url, options = "") {
  const name = `test_${randomBytes(8).toString("hex")}`;
  psql(url, `CREATE DATABASE ${name} STRATEGY file_copy ${options}`);
  return url.replace(/[^/]*$/, name);
}

export class PostgresServer {
  constructor(folder, url) {
    this.folder = folder;
    this.data = join(folder, "data");
    this.url = url;
  }

  /** Only a `durable` one syncs its disk; either survives a kill. `parent` is where it keeps its files. */
  static async create({ durable = false, parent = tmpdir(), settings = [] } = {}) {
    const folder = mkdtempSync(join(parent, "riposte-postgres-"));
    const [port, password] = [await freePort(), randomBytes(12).toString("hex")];
    const server = new PostgresServer(folder, `postgresql://riposte:${password}@127.0.0.1:${port}/postgres`);
    writeFileSync(join(folder, "password"), password);
    const { uid, gid } = owner();
    if (uid) chownSync(folder, uid, gid);
    const access = ["--username=riposte", "--pwfile=password", "--auth=md5"];
    server.run("initdb", "--no-sync", "--encoding=UTF8", "--locale=C", ...access);
    const listening = [`port = ${port}`, "listen_addresses = '127.0.0.1'", "unix_socket_directories = ''"];
    const lines = [...listening, "max_connections = 300", `fsync = ${durable}`, ...settings];
    appendFileSync(join(server.data, "postgresql.conf"), `${lines.join("\n")}\n`);
    server.start();
    return server;
  }

  run(name, ...args) {
    output(postgresProgram(name), [`--pgdata=${this.data}`, ...args], { cwd: this.folder, env: {}, ...owner() });
  }

  start() {
    this.run("pg_ctl", "start", "--log=log", "--timeout=300");
  }

  /** `immediate` is a crash, from which it recovers at its next start. */
  stop(mode = "immediate") {
    this.run("pg_ctl", "stop", `--mode=${mode}`, "--timeout=300");
  }

  /** `pg_ctl` detaches the server, so it would outlive a run that is interrupted. */
  removeAtExit() {
    process.on("exit", () => this.remove());
    for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit(1));
  }

  remove() {
    try {
      this.stop();
    } catch {
      // It was stopped already.
    }
    rmSync(this.folder, { recursive: true, force: true });
  }
}
