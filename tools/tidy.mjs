// Usage: node tools/tidy.mjs BUILD_DIRECTORY FILE...
//
// Runs clang-tidy, and remembers each pass under a hash of all that could change it: the tool, its configuration, the
// compile command and every file included. The checkout's own path is left out, so another clone reuses the passes.
import { execFile, execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { promisify } from "node:util";

const [buildDirectory, ...named] = process.argv.slice(2);
const root = process.cwd();
const cache = path.join(process.env.XDG_CACHE_HOME || path.join(os.homedir(), ".cache"), "riposte", "clang-tidy");
const output = { encoding: "utf8", maxBuffer: 1 << 30 };
const database = JSON.parse(fs.readFileSync(path.join(buildDirectory, "compile_commands.json"), "utf8"));
const commands = new Map(database.map((entry) => [entry.file, entry]));
const version = execFileSync("clang-tidy-16", ["--version"], output).match(/version.*/)[0];

/** A map from each source to every file that it reads. */
function scanIncludes(sources) {
  const list = path.join(buildDirectory, "scanned_commands.json");
  fs.writeFileSync(list, JSON.stringify(sources.map((source) => commands.get(source))));
  const scan = execFileSync("clang-scan-deps-16", ["-compilation-database", list, "-format=experimental-full"], output);
  const units = JSON.parse(scan)["translation-units"].flatMap((unit) => unit.commands);
  return new Map(units.map((unit) => [unit["input-file"], unit["file-deps"].map((file) => path.resolve(file))]));
}

const fileHashes = new Map();
function hashOf(file) {
  if (!fileHashes.has(file)) {
    fileHashes.set(file, createHash("sha256").update(fs.readFileSync(file, "latin1").replaceAll(root, "")).digest("hex"));
  }
  return fileHashes.get(file);
}

function configurationsOf(source) {
  const found = [];
  for (let folder = path.dirname(source); folder.startsWith(root); folder = path.dirname(folder)) {
    found.push(path.join(folder, ".clang-tidy"));
  }
  return found.filter((file) => fs.existsSync(file));
}

function passFile(source, includes) {
  const inputs = [...configurationsOf(source), ...includes].map((file) => `${file} ${hashOf(file)}`);
  const key = [version, commands.get(source).command, ...inputs].join("\n").replaceAll(root, "");
  return path.join(cache, createHash("sha256").update(key).digest("hex"));
}

/** A file is checked through one source that is it or includes it: one already chosen, or else its folder's, or any. */
function chooseSources(files, includes) {
  const chosen = new Set();
  const sourcesFirst = [...files].sort((one, other) => isHeader(one) - isHeader(other));
  for (const file of sourcesFirst) {
    const sibling = file.replace(/\.h(pp)?$/, ".cpp");
    const reading = (wanted) => [...includes.keys()].filter((source) => includes.get(source).includes(wanted));
    const source = [...chosen, ...reading(sibling), ...reading(file)].find((each) => includes.get(each).includes(file));
    if (source) chosen.add(source);
    else complain(`${path.relative(root, file)}: no CMake target builds it`);
  }
  return [...chosen];
}

function isHeader(file) {
  return /\.h(pp)?$/.test(file);
}

function complain(text) {
  console.error(text);
  process.exitCode = 1;
}

async function check({ source, pass }) {
  try {
    await promisify(execFile)("clang-tidy-16", ["--quiet", "-p", buildDirectory, source], output);
    fs.writeFileSync(pass, "");
  } catch (error) {
    complain(error.stdout || error.message);
  }
}

const files = named.map((file) => path.resolve(file));
const includes = scanIncludes([...commands.keys()].filter((source) => fs.existsSync(source)));
const jobs = chooseSources(files, includes).map((source) => ({ source, pass: passFile(source, includes.get(source)) }));
const waiting = jobs.filter(({ pass }) => !fs.existsSync(pass));
console.log(`clang-tidy: ${waiting.length} to check, ${jobs.length - waiting.length} passed before`);

fs.mkdirSync(cache, { recursive: true });
const workers = Number(process.env.CMAKE_BUILD_PARALLEL_LEVEL) || os.availableParallelism();
await Promise.all(
  Array.from({ length: workers }, async () => {
    while (waiting.length > 0) await check(waiting.shift());
  }),
);
