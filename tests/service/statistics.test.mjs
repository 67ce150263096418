import assert from "node:assert/strict";
import test from "node:test";
import { duel } from "./support/game.mjs";
import { casts, matching, startWithHistory, tagsOf, teamOf } from "./support/history.mjs";
import { startService } from "./support/service.mjs";

const sum = (items, value) => items.reduce((total, item) => total + value(item), 0);
const other = (side) => (side === "party" ? "enemy" : "party");
const unitsOf = (battle, sides) => battle.units.filter((unit) => sides.includes(unit.side));
const outputOf = (units) => ({ damage: sum(units, (u) => u.damage_dealt), healing: sum(units, (u) => u.healing_done) });

/** The groups that one side is in, with what it did there. */
const ofSide = {
  template(battle, side) {
    const units = unitsOf(battle, [side]);
    const names = new Set(units.map((unit) => unit.template).filter(Boolean));
    return [...names].map((key) => ({ key, ...outputOf(units.filter((unit) => unit.template === key)) }));
  },
  skill(battle, side) {
    const own = (event) => unitsOf(battle, [side]).some((unit) => unit.id === event.source);
    const total = (type, key) => sum(battle.events, (e) => (e.type === type && e.skill === key && own(e) ? e.amount : 0));
    const names = new Set(casts(battle).flatMap((event) => (own(event) ? [event.skill] : [])));
    return [...names].map((key) => ({ key, damage: total("damage", key), healing: total("heal", key) }));
  },
  team: (battle, side) => [{ key: teamOf(battle, side), ...outputOf(unitsOf(battle, [side])) }],
  matchup: (battle, side) =>
    ofSide.team(battle, side).map((pick) => ({ ...pick, key: { team: pick.key, against: teamOf(battle, other(side)) } })),
};

/** The groups that a whole battle is in. */
const ofBattle = {
  ruleset: ({ ruleset }) => [ruleset.name ? `${ruleset.name}@${ruleset.version}` : ruleset.hash],
  day: (battle) => [battle.created_at.slice(0, 10)],
  tag: tagsOf,
  all: () => ["all"],
};

function picksOf(battle, grouping, only) {
  const sides = only ? [only] : ["party", "enemy"];
  if (ofSide[grouping]) {
    return sides.flatMap((side) => ofSide[grouping](battle, side).map((pick) => ({ ...pick, battle, side })));
  }
  return ofBattle[grouping](battle).map((key) => ({ key, battle, side: sides[0], ...outputOf(unitsOf(battle, sides)) }));
}

/** The ends of Wilson's interval are the roots of (p - share)² = z² p (1 - p) / n. */
function winRate(wins, n) {
  if (n === 0) return { value: null, low: 0, high: 1 };
  const z2 = 1.959963984540054 ** 2;
  const [a, b, c] = [n + z2, -2 * wins - z2, wins ** 2 / n];
  const root = (sign) => (-b + sign * Math.sqrt(b * b - 4 * a * c)) / (2 * a);
  return { value: wins / n, low: root(-1), high: root(1) };
}

function figuresOf(picks) {
  const battles = [...new Set(picks.map((pick) => pick.battle))];
  const decided = picks.filter((pick) => !picks.some((twin) => twin !== pick && twin.battle === pick.battle));
  const count = (outcome) => decided.filter((pick) => pick.battle.outcome === outcome(pick.side)).length;
  const mean = (items, name) => ({ mean: items.length ? sum(items, (item) => item[name]) / items.length : null });
  const wins = count((side) => side);
  return {
    battles: battles.length,
    wins,
    losses: count(other),
    draws: count(() => "draw"),
    win_rate: winRate(wins, decided.length),
    rounds: mean(battles, "rounds"),
    damage: mean(picks, "damage"),
    healing: mean(picks, "healing"),
  };
}

function naiveStatistics(battles, grouping, side) {
  const groups = new Map();
  for (const pick of battles.flatMap((battle) => picksOf(battle, grouping, side))) {
    const name = JSON.stringify(pick.key);
    groups.set(name, [...(groups.get(name) ?? []), pick]);
  }
  const items = [...groups.values()].map((picks) => {
    const figures = figuresOf(picks);
    const pick_rate = figures.battles / battles.length;
    return { key: picks[0].key, ...figures, mirrors: picks.length - figures.battles, pick_rate };
  });
  const totals = figuresOf(battles.flatMap((battle) => picksOf(battle, "all", side)));
  return { ...totals, truncated: false, groups: items.length, items };
}

function assertClose(actual, expected, where) {
  if (typeof expected === "number") return assert.ok(Math.abs(actual - expected) < 1e-9, `${where}: ${actual}`);
  if (typeof expected !== "object" || expected === null) return assert.equal(actual, expected, where);
  assert.deepEqual(Object.keys(actual).sort(), Object.keys(expected).sort(), where);
  for (const key of Object.keys(expected)) assertClose(actual[key], expected[key], `${where} ${key}`);
}

const byKey = (answer) => ({ ...answer, items: Object.fromEntries(answer.items.map((i) => [JSON.stringify(i.key), i])) });

test("statistics equal a scan of the same battles", async (t) => {
  const { service, battles } = await startWithHistory(t, 600);
  const stats = async (query) => (await service.get(`/v1/stats?${new URLSearchParams(query)}`, { expect: 200 })).body;
  for (const filters of [
    [],
    [["participant", "ann"]],
    [["participant", "nobody"]],
    [["status", "waiting"]],
    Object.entries({ ruleset: "live", template: "bat", tag: "mode:ranked" }),
    Object.entries({ skill: "bolt", outcome: "draw", since: battles[100].created_at, until: battles[570].created_at }),
  ]) {
    for (const grouping of ["template", "skill", "team", "matchup", "ruleset", "day", "tag"]) {
      for (const side of [undefined, "party", "enemy"]) {
        const query = [...filters, ["group_by", grouping], ...(side ? [["side", side]] : [])];
        const expected = naiveStatistics(matching(battles, filters), grouping, side);
        assertClose(byKey(await stats(query)), byKey(expected), `${query}`);
      }
    }
  }

  await t.test("the battles have draws, mirrors and healing", async () => {
    const bat = (await stats({ group_by: "template" })).items.find((item) => item.key === "bat");
    assert.ok(bat.draws > 0 && bat.mirrors > 0 && bat.healing.mean > 0);
  });

  await t.test("max_battles keeps the newest, and says when it left some out", async () => {
    const expected = { ...naiveStatistics(battles.slice(-256), "skill"), truncated: true };
    assertClose(byKey(await stats({ group_by: "skill", max_battles: 256 })), byKey(expected), "newest");
    assert.equal((await stats({ max_battles: 600 })).truncated, false);
  });

  await t.test("limit keeps the largest groups, or the newest days", async () => {
    const sizes = naiveStatistics(battles, "team").items.map((item) => item.battles);
    const teams = await stats({ group_by: "team", limit: 3 });
    assert.equal(teams.groups, sizes.length);
    assert.deepEqual(
      teams.items.map((item) => item.battles),
      sizes.sort((a, b) => b - a).slice(0, 3),
    );
    assert.equal((await stats({ group_by: "day", limit: 1 })).items[0].key, "2030-02-01");
  });

  await t.test("tag_key groups by one tag", async () => {
    const { items } = await stats({ group_by: "tag", tag_key: "mode" });
    assert.deepEqual(items.map((item) => item.key).sort(), ["mode:ranked", "mode:story"]);
    await service.get("/v1/stats?group_by=day&tag_key=mode", { expect: 422 });
    await service.get("/v1/stats?group_by=hero", { expect: 422 });
  });
});

test("too many groups are refused with the way out, and the refusals hold no place", async (t) => {
  const service = await startService(t);
  // Long keys reach the limit with fewer battles.
  const tags = (i) => Object.fromEntries([...Array(64).keys()].map((key) => [`k${key}`, `${i}`.padEnd(1000, "\x01")]));
  for (let i = 0; i < 90; i++) await service.post("/v1/battles?events=false", duel({ tags: tags(i) }), { expect: 201 });
  assert.match((await service.get("/v1/stats?group_by=tag", { expect: 422 })).body.detail, /tag_key/);
  for (let i = 0; i < 8; i++) await service.get("/v1/stats?max_battles=1", { expect: 200 });
});
