// The console's modules that need no page.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import test from "node:test";
import { changesBetween } from "../../console/lib/json.js";
import { Timeline } from "../../console/replay/timeline.js";
import { linesOf } from "../../console/rules/json_lines.js";
import { startService } from "../service/support/service.mjs";

const archive = new URL("../archive/requests/", import.meta.url);

const followed = ({ id, hp, place, at, resources, buffs }) => ({
  id, place, at, hp: [hp.value, hp.max],
  resources: Object.fromEntries([...resources].map(([name, { value, max }]) => [name, [value, max]])),
  buffs: Object.fromEntries([...buffs].map(([instance, { buff, stacks, shield, left }]) => [instance, [buff, stacks, shield, left]])),
});

const given = ({ id, hp, max_hp, place, at, resources, resource_max, buffs }) => ({
  id, place, at, hp: [hp, max_hp],
  resources: Object.fromEntries(Object.entries(resources).map(([name, value]) => [name, [value, resource_max[name]]])),
  buffs: Object.fromEntries(buffs.map(({ instance, buff, stacks, shield = 0, duration = {} }) => [instance, [buff, stacks, shield, duration]])),
});

test("the state followed from a log is the engine's own, durations included", async (t) => {
  const service = await startService(t);
  const examples = (await service.get("/v1/examples")).body.items.map(({ name, battle }) => [name, battle]);
  const names = readdirSync(archive).filter((name) => !name.startsWith("work-limit"));
  const archived = names.map((name) => [name, { seed: 1, ...JSON.parse(readFileSync(new URL(name, archive))) }]);
  for (const [name, request] of [...examples, ...archived]) {
    const { id, events } = (await service.post("/v1/battles", request, { expect: 201 })).body;
    const timeline = new Timeline((await service.get(`/v1/battles/${id}/scene`)).body);
    timeline.append(events);
    const turns = events.filter(({ type }) => type === "turn_start");
    const sample = [events.at(-1), ...turns.filter((_, index) => index % Math.ceil(turns.length / Number(process.env.RIPOSTE_SAMPLED_TURNS ?? 8)) === 0).reverse()];
    for (const { seq } of sample) {
      const { units } = (await service.get(`/v1/battles/${id}/state?seq=${seq}`)).body;
      const state = timeline.stateAt(seq);
      for (const unit of units.filter(({ place }) => place !== "gone")) {
        assert.deepEqual({ name, seq, ...followed(state.units.get(unit.id)) }, { name, seq, ...given(unit) });
      }
    }
  }
});

test("JSON as it is mistyped gets its line and its cause", () => {
  assert.deepEqual([...linesOf('{\r\n "a/b": [1,\n\t{"c": "}\\""}]\n}\n')], [["", 1], ["/a~1b", 2], ["/a~1b/0", 2], ["/a~1b/1", 3], ["/a~1b/1/c", 3]]);
  for (const [text, line, message] of [
    ["", 1, /a value, but found the end/],
    ['{"a": 1\n"b": 2}', 1, /a comma or }/],
    ['{"a": 1,\n"a": 2}', 2, /"a" is given twice/],
    ["{\n“a”: 1}", 2, /a key in double quotes/],
    ['{\n"a": "b}', 2, /both its quotes/],
    ['{"a":\u00a01}', 1, /a value/],
    ["[1,\n]", 1, /comma after it/],
    ["[01]", 1, /a comma/],
    ["{}\n}", 2, /expected the end/],
  ]) assert.throws(() => linesOf(text), { line, message }, text);
});

test("a comparison gives the smallest changes, and a list that has shifted as a whole", () => {
  const paths = (before, after) => changesBetween(before, after).map(({ path }) => path.join("."));
  assert.deepEqual(paths({ a: 1, b: { c: [1, 2] } }, { b: { c: [1, 3] }, a: 1 }), ["b.c.1"]);
  assert.deepEqual(paths({ a: [1] }, { a: [1, 2], constructor: 0 }), ["a.1", "constructor"]);
  assert.deepEqual(paths({ a: [1, 2] }, { a: [0, 1, 2] }), ["a"]);
});
