// A game backend in miniature: it plays one season in a new arena, and pays each reward once.
// Start the service with `./dev serve`, then run: node examples/arena/season.mjs [URL]
import { clientFor, sideOf } from "./client.mjs";

const call = clientFor(`/v1/arenas/demo-${Date.now()}`);

const teams = {
  ada: ["duelist", "dike_warden", "lamplighter"],
  ben: ["wrecker", "eel_catcher", "lamplighter"],
  cho: ["duelist", "wrecker", "eel_catcher"],
  dev: ["dike_warden", "wrecker", "duelist"],
};

await call("PUT", "", { ruleset: "starter", tickets: { per_day: 5 } });
await call("PUT", "/players/trainer", { defense: sideOf(["bog_toad", "sluice_crab"]), bot: true });
for (const [id, templates] of Object.entries(teams))
  await call("PUT", `/players/${id}`, { defense: sideOf(templates) });

for (let ticket = 0; ticket < 5; ++ticket) {
  for (const attacker of Object.keys(teams)) {
    const { items } = await call("GET", `/players/${attacker}/opponents`);
    const { player: defender, defense_version } = items[ticket % items.length];
    await call("POST", "/attacks", { attacker, defender, defense_version });
  }
}
// This waits for the attacks that are still queued, since they count in this season.
await call("POST", "/seasons/1/end?wait=60");

// A real backend stores `cursor` in the transaction that pays, and so pays once however it crashes.
const ledger = { cursor: "", settlements: 0, coins: Object.fromEntries(Object.keys(teams).map((id) => [id, 0])) };
for (let more = true; more;) {
  const page = await call("GET", `/settlements?cursor=${ledger.cursor}`);
  for (const { attacker, outcome } of page.items) ledger.coins[attacker.id] += outcome === "party" ? 10 : 2;
  ledger.settlements += page.items.length;
  ledger.cursor = page.resume;
  more = page.next !== null;
}

console.log(`Season 1 is over, with ${ledger.settlements} attacks settled.`);
for (const { rank, player, rating, wins, losses } of (await call("GET", "/leaderboard?season=1")).items) {
  console.log(
    `${rank}. ${player}: rating ${rating.toFixed(1)}, ${wins} won, ${losses} lost, ${ledger.coins[player]} coins`,
  );
}
