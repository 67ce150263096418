// A week of a live game: two leagues, matches of three teams, daily rank rewards, and promotion at the end.
// Start the service with `./dev serve`, then run: node examples/arena/week.mjs [URL]
import { clientFor, sideOf } from "./client.mjs";

const name = `week-${Date.now()}`;
const [api, arena] = [clientFor("/v1"), clientFor(`/v1/arenas/${name}`)];
const DAYS = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];
const GEMS_BY_RANK = { gold: [100, 60, 40], silver: [50, 30, 20] };
const HEROES = ["duelist", "dike_warden", "lamplighter", "wrecker", "eel_catcher"];

// A live game would also set "snapshots": {"daily_at": "04:00"} and "seasons": {"every": "week"}, and pay when the webhook
// `snapshot.ready` comes. This one has no week to spare, so it asks for each day's snapshot itself.
await arena("PUT", "", {
  ruleset: "starter",
  follow_latest: true,
  time_zone: "Europe/Berlin",
  rating: { floor: 1400, ties: "reached" },
  tickets: { per_day: 7 },
});

const players = Array.from({ length: 12 }, (_, n) => `player-${n + 1}`);
for (const [n, id] of players.entries()) {
  const defense = [0, 1, 2].map((team) => sideOf([0, 1 + (n % 4)].map((step) => HEROES[(n + team + step) % HEROES.length])));
  await arena("PUT", `/players/${id}`, { defense, group: n % 2 ? "silver" : "gold" });
}

// A real backend stores `paid` in the transaction that pays.
const wallet = { paid: new Set(), gems: 0 };
for (const day of DAYS) {
  await Promise.all(players.map(async (attacker) => {
    const [{ player: defender }] = (await arena("GET", `/players/${attacker}/opponents`)).items;
    await arena("POST", "/attacks?wait=60", { attacker, defender, best_of: 3, tags: { day } });
  }));
  const snapshot = await arena("POST", "/snapshots?wait=60", { key: day });
  for (const { group } of (await arena("GET", `/groups?snapshot=${snapshot.id}`)).items) {
    for (const { player, rank } of (await arena("GET", `/leaderboard?snapshot=${snapshot.id}&group=${group}&limit=3`)).items) {
      const reward = `${snapshot.id} ${player}`;
      if (!wallet.paid.has(reward)) wallet.gems += GEMS_BY_RANK[group][rank - 1];
      wallet.paid.add(reward);
    }
  }
}

await arena("POST", "/players/player-1/rating?note=Compensation%20for%20an%20outage", { add: 15 });
await arena("POST", "/seasons/1/end?wait=60");
const final = async (group) => (await arena("GET", `/leaderboard?season=1&group=${group}`)).items.map(({ player }) => player);
const [up, down] = [(await final("silver"))[0], (await final("gold")).at(-1)];
await arena("PUT", `/players/${up}/group`, { group: "gold" });
await arena("PUT", `/players/${down}/group`, { group: "silver" });

const { items: matches } = await arena("GET", "/settlements?limit=500");
const { items: changes } = await api("GET", `/audit?target=${name}`);
console.log(`${matches.length} matches were settled, and ${wallet.paid.size} daily rewards came to ${wallet.gems} gems.`);
console.log(`${up} goes up to gold, and ${down} down to silver.`);
console.log(`The audit trail has ${changes.length} changes to this arena.`);
