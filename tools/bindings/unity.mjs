// Usage: node unity.mjs FOLDER VERSION NATIVES INCLUDE_FOLDER...
// Lays out the Unity package: the C# binding, libraries for the editor and desktops, and C++ for IL2CPP to compile.
import { createHash } from "node:crypto";
import { cpSync, existsSync, mkdirSync, readFileSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, extname, join, relative } from "node:path";
import { fileURLToPath } from "node:url";

const [folder, version, natives, ...includeFolders] = process.argv.slice(2);
const root = fileURLToPath(new URL("../..", import.meta.url));

const pathsIn = (place) =>
  readdirSync(place, { withFileTypes: true })
    .flatMap((entry) => [join(place, entry.name), ...(entry.isDirectory() ? pathsIn(join(place, entry.name)) : [])])
    .sort();

function write(name, text) {
  mkdirSync(dirname(join(folder, name)), { recursive: true });
  writeFileSync(join(folder, name), text);
}

const headers = new Set();

/** IL2CPP copies all of a game's C++ into one folder, so each header gets a name of its own there. Gives the text. */
function flattened(base, path) {
  return readFileSync(join(base, path), "utf8").replace(/^(\s*#\s*include\s*)([<"])([^>"]+)[>"]/gm, (line, lead, mark, name) => {
    const isOurs = /^(resolver|fmt|nlohmann)\//.test(name);
    if (!isOurs && mark === "<") return line;
    const header = isOurs ? name : join(dirname(path), name);
    const home = [root, ...includeFolders].find((place) => existsSync(join(place, header)));
    if (!home) throw new Error(`${path} includes ${name}, which is nowhere to be found`);
    const flat = `riposte_${header.replace(/\W/g, "_")}.h`;
    if (!headers.has(flat)) {
      headers.add(flat);
      write(`Plugins/Source/${flat}`, flattened(home, header));
    }
    return `${lead}"${flat}"`;
  });
}

/** One file for each folder, as CMake compiles them. */
function writeSources() {
  const sources = pathsIn(join(root, "resolver"))
    .map((path) => relative(root, path))
    .filter((path) => path.endsWith(".cpp") && !path.endsWith("_openssl.cpp"));
  const groupOf = (path) => path.split("/").at(-2).replace(/^(state|mechanics|scheduler)$/, "battle");
  for (const group of new Set(sources.map(groupOf))) {
    const texts = sources.filter((path) => groupOf(path) === group).map((path) => flattened(root, path));
    write(`Plugins/Source/riposte_${group}.cpp`, ["#define FMT_HEADER_ONLY 1\n#define FMT_USE_LOCALE 0\n", ...texts].join("\n"));
  }
}

const platform = (key, settings = {}, enabled = 1) => [
  "  - first:",
  `      ${key}`,
  "    second:",
  `      enabled: ${enabled}`,
  `      settings: {${Object.entries(settings).map((pair) => pair.join(": ")).join(", ")}}`,
];
const desktop = (system, player) => [
  platform("Editor: Editor", { CPU: "x86_64", DefaultValueInitialized: true, OS: system }),
  platform(`Standalone: ${player}`, { CPU: "x86_64" }),
];
const compiledIn = [platform("Android: Android"), platform("WebGL: WebGL"), platform("iPhone: iOS", { CompileFlags: "-std=c++20" })];
const PLATFORMS = { ".so": desktop("Linux", "Linux64"), ".dll": desktop("Windows", "Win64"), ".cpp": compiledIn, ".h": compiledIn };

/** Unity ignores a package's file that has no .meta. Its id follows from its path, so it outlasts an upgrade. */
function writeMeta(path) {
  const name = relative(folder, path);
  const lines = ["fileFormatVersion: 2", `guid: ${createHash("md5").update(`riposte/${name}`).digest("hex")}`];
  if (statSync(path).isDirectory()) lines.push("folderAsset: yes");
  const platforms = PLATFORMS[extname(path)];
  if (platforms) lines.push("PluginImporter:", "  serializedVersion: 2", "  platformData:", ...platform("Any: ", {}, 0), ...platforms.flat());
  write(`${name}.meta`, `${lines.join("\n")}\n`);
}

rmSync(folder, { recursive: true, force: true });
cpSync(join(root, "clients/csharp/Runtime"), join(folder, "Runtime"), { recursive: true });
for (const name of ["README.md", "NOTICES.txt"]) cpSync(join(natives, name), join(folder, name));
for (const [runtime, name] of [["linux-x64", "libriposte.so"], ["win-x64", "riposte.dll"]]) {
  const library = join(natives, "runtimes", runtime, "native", name);
  if (existsSync(library)) cpSync(library, join(folder, "Plugins/x86_64", name));
}
const description = "Riposte's battle engine, for playing on the client a battle that the service then verifies.";
write("package.json", JSON.stringify({ name: "com.riposte.engine", version, displayName: "Riposte", description, unity: "2022.3" }, null, 2));
write("Runtime/Riposte.Engine.asmdef", JSON.stringify({ name: "Riposte.Engine", noEngineReferences: true }, null, 2));
writeSources();
pathsIn(folder).forEach(writeMeta);
