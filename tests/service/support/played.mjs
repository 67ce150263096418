// Small rules with choices in them, and the means to play them.
import { execFileSync } from "node:child_process";
import { sql } from "./database.mjs";

export const playRules = (battle = {}, smash = {}) => ({
  format: 1,
  battle,
  skills: {
    slash: { actions: [{ action: "damage", amount: "10 + random(0, 9)" }] },
    smash: { cooldown: 2, actions: [{ action: "damage", amount: "20 + random(0, 9)" }], ...smash },
  },
  templates: { fighter: { attributes: { max_hp: 100, speed: 10 }, skills: ["slash", "smash"] } },
});

/** A duel whose sides have these controls. */
export const match = (party, enemy = "auto", changes = {}) => ({
  ruleset: playRules(),
  seed: 7_654_321_987,
  party: { id: "ann", control: party, units: [{ id: "knight", template: "fighter" }] },
  enemy: { id: "bob", control: enemy, units: [{ id: "wolf", template: "fighter" }] },
  ...changes,
});

/** A duel that the knight wins with one blow, for 1 to a million gold. */
export function lootMatch(control, changes = {}) {
  const request = match(control, "auto", changes);
  request.ruleset.loot = { purse: { entries: [{ item: "gold", count: "random(1, 1000000)" }] } };
  Object.assign(request.enemy.units[0], { hp: 1, loot: "purse", xp_reward: 50 });
  return request;
}

export const begin = async (service, request) => (await service.post("/v1/battles", request, { expect: 201 })).body;

export const send = async (service, { id }, command, { query = "", expect = 200, headers } = {}) =>
  (await service.post(`/v1/battles/${id}/commands${query}`, command, { expect, headers })).body;

/** The last usable option of a choice, as a command. A card, or a skill in a phase, comes before ending the turn. */
export function choose({ turn, unit, options }) {
  const usable = options.filter((option) => option.usable);
  const { skill, targets, unit: own = unit } = usable.findLast((one) => one.card || (one.unit && one.skill)) ?? usable.at(-1);
  return { turn, unit: own, ...(skill ? { skill } : {}), ...(targets.length > 0 ? { targets: targets.slice(0, 1) } : {}) };
}

/** Plays to the end, calling `between` after each command. Gives the battle and the commands. */
export async function playOut(service, battle, between = () => {}, query = "") {
  const commands = [];
  while (battle.status === "waiting") {
    commands.push(choose(battle.waiting[0]));
    battle = await send(service, battle, commands.at(-1), { query });
    await between(battle, commands);
  }
  return { battle, commands };
}

export const sqlite = sql;

/** Rewrites a stored battle's blob. `edit` gets and gives its bytes as Latin-1 text, which starts with the input. */
export function editBlob(service, id, edit) {
  const where = `WHERE battle_seq = (SELECT seq FROM battles WHERE id = '${id}')`;
  const input = Buffer.from(sqlite(service, `SELECT hex(data) FROM battle_blobs ${where}`), "hex");
  const plain = Buffer.from(edit(execFileSync("zstd", ["-dc"], { input }).toString("latin1")), "latin1");
  const blob = execFileSync("zstd", ["-c", `--stream-size=${plain.length}`], { input: plain });
  sqlite(service, `UPDATE battle_blobs SET data = x'${blob.toString("hex")}' ${where}`);
}

/** Makes a stored battle look as if revision 99 of the engine had played it. */
export function markAsRevision99(service, id) {
  // After the input come a NUL, the version and the revision.
  editBlob(service, id, (text) => {
    const at = text.indexOf("\0") + 2;
    return text.slice(0, at) + String.fromCharCode(99) + text.slice(at + 1);
  });
}
