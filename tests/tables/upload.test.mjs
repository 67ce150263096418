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
