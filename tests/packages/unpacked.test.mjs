// Makes the .deb and the tarball from this build, unpacks each away from the checkout, and uses what is in it.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, readdirSync } from "node:fs";
import { join, posix } from "node:path";
import test from "node:test";
import { buildFolder, run } from "../embedding/support.mjs";
import { riposte, scratch } from "../service/support/command.mjs";
import { exampleFile } from "../service/support/examples.mjs";
import { startService } from "../service/support/service.mjs";

const packages = scratch();
run("cpack", ["--config", join(buildFolder, "CPackConfig.cmake"), "-B", packages]);
const packageOf = (ending) => join(packages, readdirSync(packages).find((name) => name.endsWith(ending)));

const fromDeb = scratch();
run("dpkg-deb", ["--extract", packageOf(".deb"), fromDeb]);
const fromTarball = scratch();
run("tar", ["-xzf", packageOf(".tar.gz"), "--strip-components=1", "-C", fromTarball]);

for (const [kind, prefix] of Object.entries({ ".deb": join(fromDeb, "usr"), tarball: fromTarball })) {
  const program = join(prefix, "bin/riposte");
  const examples = join(prefix, "share/doc/riposte/examples");

  test(`the ${kind}'s binary serves, resolves each example and shows the console`, async (t) => {
    const service = await startService(t, { program });
    for (const game of ["starter", "gacha", "party-rpg", "dungeon", "deckbuilder", "card-duel", "tactics"]) {
      const [rules, battle] = ["rules.json", "battle.json"].map((name) => join(examples, game, name));
      const { digest } = JSON.parse(run(program, ["resolve", battle, "--ruleset", rules], { cwd: service.folder }));
      await service.put(`/v1/rulesets/${exampleFile(game, "battle").ruleset}`, readFileSync(rules), { expect: 201 });
      assert.equal((await service.post("/v1/battles", readFileSync(battle), { expect: 201 })).body.digest, digest);
    }

    const { body } = await service.get("/", { expect: 200 });
    const files = new Set([...body.matchAll(/(?:src|href)="(console\/[^"]+)"/g)].map(([, file]) => `/${file}`));
    for (const file of files) {
      const text = `${(await service.get(file, { expect: 200 })).bytes}`;
      for (const [, module] of text.matchAll(/^import .* from "(.+)";$/gm)) files.add(posix.join(file, "..", module));
    }
    assert.ok(files.has("/console/replay/stage.js"), [...files].join(" "));
  });

  test(`another project finds the ${kind}'s library`, () => {
    const build = scratch();
    run("cmake", ["-S", join(examples, "embedding"), "-B", build, "-G", "Ninja", `-DCMAKE_PREFIX_PATH=${prefix}`]);
    run("cmake", ["--build", build]);
    const files = [join(examples, "starter/rules.json"), join(examples, "embedding/battle.json")];
    assert.match(run(join(build, "play"), files, { input: '{"side": "party", "auto": true}\n' }), /"claimed"/);
  });

  test(`the ${kind} has a unit, and a man page with every command`, () => {
    assert.match(readFileSync(join(prefix, "lib/systemd/system/riposte.service"), "utf8"), /^ExecStart=riposte serve$/m);
    const shown = spawnSync("man", ["--warnings", "-l", join(prefix, "share/man/man1/riposte.1.gz")], { encoding: "utf8" });
    assert.equal(shown.stderr, "");
    const commands = [...riposte(["--help"]).stdout.split("Subcommands:")[1].matchAll(/^ {2}(\w+)/gm)];
    assert.ok(commands.length > 5);
    for (const [, command] of commands) assert.match(shown.stdout, new RegExp(`^ +riposte ${command}\\b`, "m"));
  });
}

test("the .deb depends on its libraries, and only it has settings in /etc", () => {
  const depends = run("dpkg-deb", ["--field", packageOf(".deb"), "Depends"]);
  for (const library of ["libsqlite3-0", "libpq5"]) assert.ok(depends.includes(library), depends);
  assert.deepEqual([fromDeb, fromTarball].map((top) => existsSync(join(top, "etc/default/riposte"))), [true, false]);
});
