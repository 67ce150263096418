import assert from "node:assert/strict";
import test from "node:test";
import { startService } from "../service/support/service.mjs";
import { baseRules, example, exampleRules, workbook } from "./support.mjs";
import { row, workbookParts, zip } from "./zip.mjs";

const upload = (name, content, more) => ({ name, content: Buffer.from(content).toString("base64"), ...more });

test("an upload gives the merged ruleset and stores nothing", async (t) => {
  const service = await startService(t);
  await service.put("/v1/rulesets/marsh", baseRules(), { expect: 201 });
  const merge = async (ruleset, ...tables) => (await service.post("/v1/imports", { ruleset, tables }, { expect: 200 })).body;

  const { ruleset, warnings } = await merge("marsh", upload("game.xlsx", workbook("game.xlsx")));
  assert.deepEqual(ruleset, exampleRules());
  assert.deepEqual(warnings.map(({ file, sheet }) => [file, sheet]), [["game.xlsx", "Notes"]]);

  const monsters = upload("a.txt", Buffer.from(example("templates.csv"), "utf16le"), { section: "templates", encoding: "utf-16le" });
  const skills = upload("skills.csv", example("skills.csv"));
  assert.deepEqual(await merge("marsh@1", monsters, skills), { ruleset: exampleRules(), warnings: [] });
  assert.deepEqual((await merge({ ...exampleRules(), skills: {} }, skills)).ruleset, exampleRules());
  assert.equal((await service.get("/v1/rulesets/marsh")).body.version, 1);
});

test("an upload's faults have their places", async (t) => {
  const service = await startService(t);
  const errorsOf = async (ruleset, ...tables) => (await service.post("/v1/imports", { ruleset, tables }, { expect: 422 })).body.errors;

  const errors = await errorsOf(baseRules(), upload("mistakes.xlsx", workbook("mistakes.xlsx")));
  const detail = "the spreadsheet's formula failed with #DIV/0!";
  assert.deepEqual(errors[2], { file: "mistakes.xlsx", sheet: "skills", cell: "B2", pointer: "/skills/jab/cooldown", detail });
  assert.match((await errorsOf(baseRules(), upload("items.csv", [0xe9])))[0].detail, /not UTF-8.*'encoding'/);

  const malformed = await errorsOf("nowhere", { name: "", content: "?" }, { content: 1, sheet: "x" });
  assert.deepEqual(malformed.map(({ pointer }) => pointer).sort(), [
    "/ruleset", "/tables/0/content", "/tables/0/name", "/tables/1/content", "/tables/1/name", "/tables/1/sheet",
  ]);
  assert.equal((await errorsOf(baseRules()))[0].pointer, "/tables");
});

test("an upload takes a map, as JSON or as its file's text, and its faults point into it", async (t) => {
  const service = await startService(t);
  const tables = [upload("Gear.csv", "No,Attack\n7,3\n"), upload("buffs.csv", "id,name\ndazed,Dazed\n")];
  const post = async (map, expect) => (await service.post("/v1/imports", { ruleset: baseRules(), tables, map }, { expect })).body;
  const gear = { file: "data\\Gear.csv", section: "items", key: "No", columns: { Attack: "attributes.atk" } };

  for (const map of [{ tables: [gear] }, `// Gear\n${JSON.stringify({ tables: [gear] })}`]) {
    const { ruleset } = await post(map, 200);
    assert.deepEqual([ruleset.items, ruleset.buffs.dazed.name], [{ 7: { attributes: { atk: 3 } } }, "Dazed"]);
  }
  for (const [map, pointer, detail] of [
    ["{", "/map", /line 1/],
    [{ tables: [{ ...gear, skip: 1 }] }, "/map/tables/0/skip", /unknown key/],
    [{ tables: [{ ...gear, key: "Nr" }] }, "/map/tables/0/key", /did you mean 'No'/],
    [{ tables: [gear, { ...gear, file: "Other.csv" }] }, "/map/tables/1/file", /not among the files/],
    [{ tables: [gear, { ...gear, file: "old/Gear.csv" }] }, "/map/tables/1/file", /may be this one or 'data\/Gear.csv'/],
  ]) {
    const { errors } = await post(map, 422);
    assert.deepEqual(errors.map((error) => error.pointer), [pointer]);
    assert.match(errors[0].detail, detail);
  }
});

test("a small map can't multiply a small table past the limits", async (t) => {
  const service = await startService(t);
  const tables = [upload("a.csv", `id,a\n${Array.from({ length: 1000 }, (_, i) => `i${i},1`).join("\n")}`)];
  const table = { file: "a.csv", section: "items", columns: {} };
  for (const [map, limit] of [
    [Array(400).fill(table), /600000 values, and a sheet counts once for each table/],
    [[{ ...table, set: Object.fromEntries(Array.from({ length: 100 }, (_, i) => [`meta.k${i}${".a".repeat(30)}`, 1])) }], /600000 values|32 MiB/],
    [[{ ...table, set: { name: "x".repeat(40_000) } }], /32 MiB/],
    [[{ ...table, columns: { a: { to: "tags", values: { 1: "a|".repeat(20_000) } } } }], /600000 values/],
  ]) {
    assert.match((await service.post("/v1/imports", { ruleset: baseRules(), tables, map: { tables: map } }, { expect: 422 })).body.detail, limit);
  }
});

test("a small upload can't grow past the limits", async (t) => {
  const service = await startService(t);
  const shared = '<c t="s"><v>0</v></c>';
  for (const [parts, limit] of [
    [workbookParts("items", " ".repeat(33 << 20)), /32 MiB/],
    [workbookParts("items", row("id", "name") + row("axe", shared).repeat(34), `<si><t>${"a".repeat(1 << 20)}</t></si>`), /32 MiB/],
    [workbookParts("items", row("id", "tags") + row("axe", "a|".repeat(600_001))), /600000 values/],
  ]) {
    const { body } = await service.post("/v1/imports", { ruleset: baseRules(), tables: [upload("a.xlsx", zip(parts))] }, { expect: 422 });
    assert.match(body.detail, limit);
  }
});
