// The WebAssembly engine's size, and its speed under Node beside the native library's, in the processor's time.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { brotliCompressSync, gzipSync } from "node:zlib";
import { buildFolder, run } from "../embedding/support.mjs";
import { scratch } from "../service/support/command.mjs";
import { beside } from "./skirmish.mjs";

const dist = join(buildFolder, "clients/npm/dist");
const bytes = readFileSync(join(dist, "riposte.wasm"));
const kilobytes = ({ length }) => Math.round(length / 1000);
console.table([{ "KB": kilobytes(bytes), "gzip -9": kilobytes(gzipSync(bytes, { level: 9 })), "brotli": kilobytes(brotliCompressSync(bytes)) }]);

const ROUNDS = 3;
const least = (measure) => Math.min(...Array.from({ length: ROUNDS }, measure));
const row = (work, native, wasm) => ({ work, "native µs": Math.round(native), "wasm µs": Math.round(wasm), "share of native": (native / wasm).toFixed(2) });

/** A battle of the reference match with no log. The shorter run takes out starting up and compiling. */
function bareBattle(...command) {
  const seconds = (battles) => {
    const words = [...command, beside("reference-match.json"), String(battles)];
    return Number(run("bash", ["-c", 'TIMEFORMAT=%3U; { time "$@" >/dev/null; } 2>&1', "-", ...words]));
  };
  return (1e6 * (least(() => seconds(40_000)) - least(() => seconds(10_000)))) / 30_000;
}

const { loadEngine } = await import(pathToFileURL(join(dist, "node.js")));
const engine = await loadEngine();

/** From the request's text to the result with its digest, through the package and through libriposte. */
function wholeBattle(work, ruleset, battle) {
  const request = JSON.stringify({ ...battle, ruleset: undefined, seed: 1 });
  const cwd = scratch({ "rules.json": ruleset, "battle.json": request });
  const rules = engine.loadRules(ruleset);
  const count = 2000;
  const inWasm = () => {
    const before = process.cpuUsage();
    for (let i = 0; i < count; i++) {
      const played = rules.start(request);
      played.result();
      played.dispose();
    }
    const { user, system } = process.cpuUsage(before);
    return (user + system) / count;
  };
  const natively = () => Number(run(join(buildFolder, "tests/embedded"), ["rules.json", "battle.json", String(count)], { cwd }));
  return row(work, least(natively), least(inWasm));
}

const read = (name) => JSON.parse(readFileSync(beside(name), "utf8"));
const match = read("reference-match.json");
console.table([
  row(
    "reference match, engine alone",
    bareBattle(join(buildFolder, "tests/riposte_checksum")),
    bareBattle(process.execPath, join(buildFolder, "clients/wasm/tests/clients/riposte_checksum.cjs")),
  ),
  wholeBattle("reference match, request to result", match.ruleset, match),
  wholeBattle("skirmish, request to result", read("skirmish-rules.json"), read("skirmish-battle.json")),
]);
