// The seeder calls the service's stores itself, so a change to them can break it though it still compiles.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { binary, riposte, scratch } from "../service/support/command.mjs";

test("the search benchmark's seeder fills a database, and then grows it", () => {
  const database = join(scratch(), "riposte.db");
  for (const count of [10, 30]) {
    execFileSync(join(dirname(binary), "tests/seed_battles"), [database, `${count}`]);
    assert.equal(riposte(["export", "--db", database]).stdout.trim().split("\n").length, count);
  }
});
