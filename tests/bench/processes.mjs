// What Linux tells of a running process.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";

const TICK_MICROSECONDS = 1e6 / Number(execFileSync("getconf", ["CLK_TCK"]));

export const proc = (pid, name) => readFileSync(`/proc/${pid}/${name}`, "utf8");

/** Of a process and of its children that have ended, in microseconds. */
export function cpu(pid) {
  const fields = proc(pid, "stat").split(") ")[1].split(" ");
  return fields.slice(11, 15).reduce((sum, ticks) => sum + ticks * TICK_MICROSECONDS, 0);
}
