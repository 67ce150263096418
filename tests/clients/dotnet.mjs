import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../packages/support.mjs";
import { scratch } from "../service/support/command.mjs";
import { archivedBattles, chinese, chineseRules, resolveChinese } from "./support.mjs";

export const checksPath = join(root, "tests/clients/Checks.cs");

/** `runChecks` runs Checks.cs on a folder, and gives its output. */
export function assertChecksPass(runChecks) {
  const battles = archivedBattles();
  const newest = new Map(battles.map(({ file, request }) => [file, JSON.parse(request)]));
  const played = [...newest.values()]
    .filter(({ commands, cut_short }) => !commands && !cut_short)
    .map((request) => JSON.stringify({ ...request, party: { ...request.party, control: "client" } }));
  const folder = scratch({
    "archive.txt": battles.map(({ digest, request }) => `${digest} ${request}`).join("\n"),
    "played.txt": played.join("\n"),
    "chinese.json": chinese,
    "rules.json": chineseRules(),
  });
  assert.equal(runChecks(folder), "passed\n");

  const written = (name) => JSON.parse(readFileSync(join(folder, name), "utf8"));
  const { commands, claimed } = written("claim.json");
  const { events, digest } = resolveChinese(commands);
  assert.deepEqual([written("events.json"), claimed.digest], [events, digest]);
}
