// Builds the C example in a project that fetches Riposte from a git URL.
import assert from "node:assert/strict";
import { copyFileSync, cpSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { examplePath, run } from "../embedding/support.mjs";
import { scratch } from "../service/support/command.mjs";
import { starterPath } from "../service/support/starter.mjs";
import { root } from "./support.mjs";

test("another project builds the library through FetchContent, without the service", () => {
  // A repository of its own has the changes that are not yet committed, and nothing of the service to lean on.
  const repository = scratch();
  for (const name of ["CMakeLists.txt", "resolver"]) cpSync(join(root, name), join(repository, name), { recursive: true });
  const git = (...args) => run("git", ["-c", "user.name=test", "-c", "user.email=test@example.com", ...args], { cwd: repository });
  git("init", "--initial-branch=main");
  git("add", ".");
  git("commit", "--no-gpg-sign", "--message=Riposte");

  const project = scratch({
    "CMakeLists.txt": `cmake_minimum_required(VERSION 3.22)
      project(game LANGUAGES C CXX)
      include(FetchContent)
      FetchContent_Declare(riposte GIT_REPOSITORY file://${repository} GIT_TAG main)
      FetchContent_MakeAvailable(riposte)
      add_executable(play play.c)
      target_link_libraries(play PRIVATE riposte::static)\n`,
  });
  copyFileSync(examplePath("play.c"), join(project, "play.c"));
  const build = join(project, "build");
  run("cmake", ["-S", project, "-B", build, "-G", "Ninja", "-DCMAKE_CXX_COMPILER_LAUNCHER=ccache"]);
  run("cmake", ["--build", build, "--target", "play"], { env: { CCACHE_BASEDIR: project, CCACHE_NOHASHDIR: "1" } });

  const files = [starterPath("rules.json"), examplePath("battle.json")];
  assert.match(run(join(build, "play"), files, { input: '{"side": "party", "auto": true}\n' }), /"claimed"/);
});
