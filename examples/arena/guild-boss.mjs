// A boss that a whole guild hits at once. Each member fights a copy of it, so nobody waits for anybody. The backend owns the
// shared HP, and takes each battle's damage off it in the order of the results, which also says who struck the last blow.
// Start the service with `./dev serve`, then run: node examples/arena/guild-boss.mjs [URL]
import { clientFor, sideOf } from "./client.mjs";

const call = clientFor("/v1");
const raid = `raid-${Date.now()}`;
const MEMBERS = 30;

// The copy has too much HP to die, so that every member's damage counts in full.
const enemy = { id: raid, units: [{ id: "boss", template: "bog_toad", level: 10, attributes: { max_hp: 1_000_000 } }] };
const hits = Array.from({ length: MEMBERS }, (_, n) =>
  call("POST", "/battles?events=false", { ruleset: "starter", party: { id: `member-${n + 1}`, ...sideOf(["duelist", "wrecker"]) }, enemy, tags: { raid } }));

// A real backend stores all of this in one transaction for each page, and so counts each battle once however it crashes.
const boss = { cursor: "", hp: 2_000, hits: 0, slayer: null };
while (boss.hits < MEMBERS) {
  const page = await call("GET", `/results?type=battle&wait=10&cursor=${boss.cursor}`);
  for (const { data: battle } of page.items.filter(({ data }) => data.tags.raid === raid)) {
    boss.hits++;
    boss.hp -= battle.units.find(({ id }) => id === "boss").damage_taken;
    if (boss.hp <= 0) boss.slayer ??= battle.party.id;
  }
  boss.cursor = page.resume;
}
await Promise.all(hits);
console.log(`${boss.hits} members hit the boss, and ${boss.slayer ?? "nobody"} struck the last blow.`);
