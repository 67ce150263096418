// Compiled against the installed package, and never run.
import { type Command, type Engine, createService } from "@riposte/client";

export function play(engine: Engine, input: string): string {
  using rules = engine.loadRulesOf(input);
  using battle = rules.start(input);
  for (const event of battle.events()) {
    if (event.type === "damage") event.overkill satisfies number;
    // @ts-expect-error: only some events have it
    void event.overkill;
    // @ts-expect-error: there is no such event
    if (event.type === "dammage") break;
  }
  const result = battle.result();
  // @ts-expect-error: it has none until it has finished
  result.digest satisfies string;
  return result.status === "finished" ? result.digest : battle.save();
}

export const commands: Command[] = [
  { turn: 1, unit: "knight", skill: "bash", targets: ["wolf"] },
  { turn: 1, unit: "knight", cell: [3, 4] },
  { turn: 1, unit: "knight", auto: true },
  { side: "party", surrender: true },
  // @ts-expect-error: a unit's command needs its turn
  { unit: "knight", skill: "bash" },
  // @ts-expect-error: two kinds in one
  { side: "party", surrender: true, auto: true },
];

const service = createService({ url: "http://127.0.0.1:8080" });
const side = { units: [{ id: "knight", template: "fighter", level: 5 }] };

const battle = await service.createBattle({ body: { ruleset: "game", party: side, enemy: side }, events: false });
battle.id satisfies string;
// @ts-expect-error: it may be null
battle.digest satisfies string;
if (battle.status === "finished") battle.outcome satisfies "party" | "enemy" | "draw";
else battle.expires_at satisfies string;
if (battle.status === "waiting") battle.waiting satisfies unknown[];

const attack = await service.getAttack({ arena: "pit", id: "1" });
if (attack.status === "settled") attack.outcome satisfies string;
if (attack.status === "failed") attack.cause satisfies string;

for await (const { items, resume } of service.follow("listFinishedBattles")) [items[0].id, resume] satisfies string[];
// @ts-expect-error: it is a list, and no feed
service.follow("listBattles");
// @ts-expect-error: it needs an id
await service.getBattle({});
// @ts-expect-error: a level is a number
await service.createBattle({ body: { party: { units: [{ id: "a", level: "five" }] }, enemy: side } });
await service.putRuleset({ name: "game", body: { format: 1, skills: { bash: { actions: [{ action: "damage", amount: 5 }] } } } });
// @ts-expect-error: there is no such action
await service.putRuleset({ name: "game", body: { format: 1, skills: { bash: { actions: [{ action: "dammage" }] } } } });
