// The game's own backend. It issues battles, has their claims verified, and pays for each win once.
// It believes whoever names a player in the path: that is where your login goes.
import { existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { dirname, extname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { ServiceError, createService } from "@riposte/client";

const { RIPOSTE_URL = "http://127.0.0.1:8080", RIPOSTE_KEY, PORT = "3000", LEDGER = "ledger.json" } = process.env;
const GOLD_FOR_A_WIN = 100;
const MOST_BYTES = 1 << 20;
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".wasm": "application/wasm" };

const here = dirname(fileURLToPath(import.meta.url));
const engineFolder = dirname(createRequire(import.meta.url).resolve("@riposte/client/riposte.wasm"));
const gameFile = (name) => readFileSync(join(here, "../deckbuilder", name), "utf8");
const riposte = createService({ url: RIPOSTE_URL, key: RIPOSTE_KEY });

// A file stands in for your database: what was paid for each battle, and how far the feed has been read.
const ledger = existsSync(LEDGER) ? JSON.parse(readFileSync(LEDGER, "utf8")) : { paid: {} };
const goldOf = (player) => Object.values(ledger.paid).reduce((sum, each) => sum + (each.player === player ? each.gold : 0), 0);

/** Goes by the service's outcome, in which a false claim has lost. A battle's id is its key, so it pays once. */
function pay(battles, cursor = ledger.cursor) {
  for (const { id, outcome, tags } of battles) {
    if (tags.game === "web-game" && outcome === "party") ledger.paid[id] ??= { player: tags.player, gold: GOLD_FOR_A_WIN };
  }
  writeFileSync(`${LEDGER}.new`, JSON.stringify(Object.assign(ledger, { cursor })));
  renameSync(`${LEDGER}.new`, LEDGER);
}

const refusal = (status, message) => Object.assign(new Error(message), { status });

async function issue(player, engine) {
  const { party, enemy } = JSON.parse(gameFile("battle.json"));
  const tags = { game: "web-game", player };
  const { id } = await riposte.createBattle({
    body: { ruleset: "web-game", engine, party: { ...party, id: player, control: "client" }, enemy, tags },
  });
  // As text, so that the client gets every number exactly.
  return { id, input: (await riposte.send("getBattleInput", { id })).text };
}

async function settle(player, id, claim) {
  const { tags } = await riposte.getBattle({ id, events: false });
  if (tags.game !== "web-game" || tags.player !== player) throw refusal(403, "that battle is not yours");
  const { valid, first_difference, battle } = await riposte.verifyBattle({ id, body: claim });
  pay([battle]);
  return { valid, detail: first_difference?.detail ?? null, earned: ledger.paid[id]?.gold ?? 0, gold: goldOf(player) };
}

async function bodyOf(request) {
  let text = "";
  for await (const piece of request.setEncoding("utf8")) {
    if ((text += piece).length > MOST_BYTES) throw refusal(413, "the claim is too long");
  }
  return text;
}

/** Gives the answer's type and body. */
async function route(request) {
  const { pathname, searchParams } = new URL(request.url, "http://localhost");
  const json = (value) => ["application/json", JSON.stringify(value)];
  const [, player, rest] = pathname.match(/^\/players\/([\w-]{1,64})(.*)$/) ?? [];
  const claimed = rest?.match(/^\/battles\/(\w+)\/claim$/)?.[1];
  if (request.method === "GET" && rest === "") return json({ gold: goldOf(player) });
  if (request.method === "POST" && rest === "/battles") return json(await issue(player, Number(searchParams.get("engine") ?? 0)));
  if (request.method === "POST" && claimed) return json(await settle(player, claimed, await bodyOf(request)));

  const [, ofEngine, name] = (pathname === "/" ? "/index.html" : pathname).match(/^(\/engine)?([\w/]+\.\w+)$/) ?? [];
  const file = join(ofEngine ? engineFolder : join(here, "page"), name ?? "");
  if (!TYPES[extname(name ?? "")] || !existsSync(file)) throw refusal(404, "there is no such page");
  return [TYPES[extname(file)], readFileSync(file)];
}

const server = createServer((request, response) => {
  route(request).then(
    ([type, body]) => response.writeHead(200, { "Content-Type": type }).end(body),
    (error) => {
      // Only a fault in what the player sent is the player's to hear of.
      const isTheirs = error instanceof ServiceError ? [400, 404, 409, 413, 422].includes(error.status) : error.status;
      if (!isTheirs) console.error(error);
      response.writeHead(isTheirs ? error.status : 503, { "Content-Type": "text/plain" }).end(isTheirs ? error.message : "try again later");
    },
  );
});

await riposte.putRuleset({ name: "web-game", body: gameFile("rules.json") });
server.listen(Number(PORT), "127.0.0.1", () => console.log(`play at http://127.0.0.1:${Object(server.address()).port}`));

// The feed has every battle that ends, so a win is paid even if this process died just after it was verified.
for await (const page of riposte.follow("listFinishedBattles", { cursor: ledger.cursor })) pay(page.items, page.resume);
