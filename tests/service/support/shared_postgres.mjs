// `start FILE` starts the server that the suites share, and writes its URL and its folder into FILE; `stop FILE`
// removes it. Tests run on PostgreSQL when RIPOSTE_TEST_POSTGRES names that file.
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { PostgresServer } from "./postgres.mjs";

const [command, file] = process.argv.slice(2);
if (!["start", "stop"].includes(command) || !file) throw new Error("usage: shared_postgres.mjs start|stop FILE");

// Before a start too, since a run that was interrupted leaves its server behind.
if (existsSync(file)) {
  const [url, folder] = readFileSync(file, "utf8").split("\n");
  new PostgresServer(folder, url).remove();
  rmSync(file);
}
if (command === "start") {
  const { url, folder } = await PostgresServer.create();
  writeFileSync(file, `${url}\n${folder}\n`, { mode: 0o600 });
}
