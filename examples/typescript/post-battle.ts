// Posts a battle through a client that is typed by the service's OpenAPI document. docs/backend/http.md has the commands.
import createClient from "openapi-fetch";
import type { paths } from "./riposte.js";

const key = process.env.RIPOSTE_KEY;
const client = createClient<paths>({
  baseUrl: process.argv[2] ?? "http://127.0.0.1:8080",
  headers: key ? { Authorization: `Bearer ${key}` } : {},
});

const { data: battle, error } = await client.POST("/v1/battles", {
  params: { query: { events: false } },
  body: {
    ruleset: "starter",
    party: { id: "player-17", units: [{ id: "duelist", template: "duelist", level: 5 }] },
    enemy: { units: [{ id: "toad", template: "bog_toad" }] },
  },
});

if (!battle) throw new Error(`refused: ${error?.detail}`);
console.log(battle.id, battle.status, battle.outcome);
