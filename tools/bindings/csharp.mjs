// Classes that read and write themselves with no reflection, so that Unity's stripping of code leaves them whole.
import { camelCase, definitions, membersOf, pascalCase } from "./model.mjs";

const declared = new Map();
const words = new Map();
const SHARED_ENUMS = { "party enemy": "Side", "party enemy draw": "Outcome" };
const EVENT_KEYS = ["seq", "round", "type", "cause", "depth"];
const SCALARS = { string: "string", integer: "long", number: "decimal", boolean: "bool" };

const indented = (lines) => lines.flat(Infinity).map((line) => line && `    ${line}`);
const block = (head, lines) => [head, "{", ...indented(lines), "}"];
const quoted = JSON.stringify;

function summary(doc) {
  const escaped = doc?.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
  return doc ? [`/// <summary>${escaped.replace(/`([^`]*)`/g, "<c>$1</c>")}</summary>`] : [];
}

function declare(name, makeLines) {
  if (!declared.has(name)) declared.set(name, []).set(name, makeLines());
  return name;
}

function enumOf(values, ownName) {
  const name = SHARED_ENUMS[values.join(" ")] ?? ownName;
  words.set(name, values);
  declare(name, () => block(`public enum ${name}`, values.map((value) => `${pascalCase(value)},`)));
  return { name, read: `value => (${name})Array.IndexOf(Words.${name}, value)`, write: (value) => `Words.${name}[(int)${value}]` };
}

/** Gives the C# type's `name`, the function that will `read` it from parsed JSON, and for an enum how to `write` it. */
function mapped(type, ownName, doc) {
  const members = membersOf(type).filter(({ kind }) => kind !== "null");
  if (members.length > 1 && members.every(({ value }) => typeof value === "string"))
    return enumOf(members.map(({ value }) => value), ownName);
  if (members.length > 0 && members.every(({ kind }) => kind === "object")) {
    declare(ownName, () => readerClass(ownName, doc, mergedFields(members)));
    return { name: ownName, read: `value => new ${ownName}(value)` };
  }
  const [only] = members.length === 1 ? members : [{ kind: "any" }];
  if (only.kind === "named") {
    if (only.name === "Cell") return { name: "Cell", read: "Json.AsCell" };
    if (only.name === "BattleEvent") return { name: "BattleEvent", read: "BattleEvent.Of" };
    const definition = definitions.get(only.name);
    // What a request holds is for the service to read.
    return only.name.endsWith("Spec") ? mapped({ kind: "map", values: { kind: "any" } }) : mapped(definition.type, only.name, definition.doc);
  }
  if (only.kind === "array" || only.kind === "map") {
    const item = mapped(only.items ?? only.values, `${ownName}Item`);
    return only.kind === "array"
      ? { name: `IReadOnlyList<${item.name}>`, read: `Json.ListOf<${item.name}>(${item.read})` }
      : { name: `IReadOnlyDictionary<string, ${item.name}>`, read: `Json.MapOf<${item.name}>(${item.read})` };
  }
  const scalar = SCALARS[only.kind === "literal" ? typeof only.value : only.kind] ?? "object";
  return { name: scalar, read: scalar === "long" ? "Json.AsLong" : `value => (${scalar})value` };
}

/** One class stands for objects that differ by `status`. */
function mergedFields(objects) {
  return [...new Set(objects.flatMap(({ fields }) => fields.map(({ key }) => key)))].map((key) => {
    const found = objects.map(({ fields }) => fields.find((field) => field.key === key));
    const types = found.filter(Boolean).flatMap(({ type }) => membersOf(type));
    const members = [...new Map(types.map((type) => [quoted(type), type])).values()];
    return { ...found.find(Boolean), type: { kind: "union", members }, required: found.every((field) => field?.required) };
  });
}

function propertyOf(owner, { key, type, required, doc }) {
  const held = mapped(type, owner + pascalCase(key));
  const isFlag = membersOf(type).every(({ value }) => typeof value === "boolean");
  const flag = membersOf(type)[0].value;
  const mayLack = !isFlag && (!required || membersOf(type).some(({ kind }) => kind === "null"));
  const name = pascalCase(key) === owner ? `${owner}Value` : pascalCase(key);
  return { key, doc, name, required, isFlag, flag, mayLack, held, type: held.name + (mayLack ? "?" : "") };
}

function readerClass(name, doc, fields, { modifier = "sealed partial", base = "JsonObject" } = {}) {
  const properties = fields.map((field) => propertyOf(name, field));
  const reading = ({ key, isFlag, flag, mayLack, held, type }) => {
    if (isFlag) return `${flag ? "" : "!"}Has(${quoted(key)})`;
    const read = `Read<${held.name}>(${quoted(key)}, ${held.read})`;
    return mayLack ? `Has(${quoted(key)}) ? ${read} : (${type})null` : read;
  };
  return [
    ...summary(doc),
    ...block(`public ${modifier} class ${name} : ${base}`, [
      block(`internal ${name}(object json) : base(json)`, properties.map((each) => `${each.name} = ${reading(each)};`)),
      properties.map((each) => ["", summary(each.doc), `public ${each.type} ${each.name} { get; }`]),
    ]),
  ];
}

function declareEvents() {
  const { doc, type } = definitions.get("BattleEvent");
  const events = type.members.map(({ name }) => ({ name, ...definitions.get(name) }));
  const shared = mergedFields(events.map((event) => event.type)).filter(({ key }) => EVENT_KEYS.includes(key));
  const withText = shared.map((field) => (field.key === "type" ? { ...field, type: { kind: "string" } } : field));
  declare("BattleEvent", () => readerClass("BattleEvent", doc, withText, { modifier: "partial" }));
  const cases = events.map((event) => {
    const own = event.type.fields.filter(({ key }) => !EVENT_KEYS.includes(key));
    declare(event.name, () => readerClass(event.name, event.doc, own, { base: "BattleEvent" }));
    return `${quoted(event.type.fields.find(({ key }) => key === "type").type.value)} => new ${event.name}(json),`;
  });
  const factory = ["internal static BattleEvent Of(object json) => Json.AsObject(json)[\"type\"] switch", "{"];
  declare("BattleEvent.Of", () =>
    block("public partial class BattleEvent", [factory, indented([cases, "_ => new BattleEvent(json),"]), "};"]),
  );
}

function commandClass(name, { doc, type }) {
  const properties = type.fields.map((field) => propertyOf(name, field));
  const given = properties.filter(({ isFlag }) => !isFlag);
  const needed = given.filter(({ required }) => required);
  const parameters = needed.map((each) => `${each.type} ${camelCase(each.key)}`).join(", ");
  const written = (each) => (each.isFlag ? "true" : (each.held.write?.(each.name) ?? each.name));
  return [
    ...summary(doc),
    ...block(`public sealed class ${name} : Command`, [
      block(`public ${name}(${parameters})`, needed.map((each) => `${each.name} = ${camelCase(each.key)};`)),
      given.map((each) => ["", summary(each.doc), `public ${each.type} ${each.name} { get; set; }`]),
      "",
      "private protected override Dictionary<string, object?> Members() => new Dictionary<string, object?>",
      ["{", indented(properties.map((each) => `[${quoted(each.key)}] = ${written(each)},`)), "};"],
    ]),
  ];
}

export function csharpTypes() {
  declareEvents();
  for (const { name } of definitions.get("Command").type.members) declare(name, () => commandClass(name, definitions.get(name)));
  for (const name of ["Choice", "BattleResult", "BattleView", "Forecast"]) mapped({ kind: "named", name });
  const lists = [...words].map(([name, values]) => `internal static readonly string[] ${name} = { ${values.map((value) => quoted(value)).join(", ")} };`);
  const types = [...declared.values()].map((lines) => [lines, ""]);
  const head = ["#nullable enable", "#pragma warning disable CS1591", "using System;", "using System.Collections.Generic;", ""];
  return [...head, ...block("namespace Riposte", [types, block("internal static class Words", lists)]), ""].join("\n");
}
