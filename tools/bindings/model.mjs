// Reads schema/ into the few kinds of type that both bindings are written from:
//   {kind: "string" | "integer" | "number" | "boolean" | "null" | "any"}, {kind: "literal", value}, {kind: "named", name},
//   {kind: "array", items}, {kind: "map", values}, {kind: "union" | "intersection", members},
//   {kind: "object", fields: [{key, type, required, doc}]}
import { readFileSync, readdirSync } from "node:fs";

const folder = new URL("../../schema/", import.meta.url);
const readJson = (name) => JSON.parse(readFileSync(new URL(name, folder), "utf8"));

export const pascalCase = (words) => words.replace(/(?:^|[^A-Za-z0-9]+)([A-Za-z0-9]?)/g, (_, first) => first.toUpperCase());
export const camelCase = (words) => pascalCase(words).replace(/^./, (first) => first.toLowerCase());
export const membersOf = (type) => (type.kind === "union" ? type.members : [type]);

function unionOf(types) {
  const members = [...new Map(types.flatMap(membersOf).map((type) => [JSON.stringify(type), type])).values()];
  if (members.some(({ kind }) => kind === "any")) return { kind: "any" };
  return members.length === 1 ? members[0] : { kind: "union", members };
}

/** The service merges the files of schema/openapi/ into one document, and their references count on that. */
function readOpenApi() {
  const merged = { paths: {}, components: {} };
  for (const name of readdirSync(new URL("openapi/", folder)).sort()) {
    const { paths = {}, components = {} } = readJson(`openapi/${name}`);
    for (const [path, item] of Object.entries(paths)) merged.paths[path] = { ...merged.paths[path], ...item };
    for (const [kind, items] of Object.entries(components)) merged.components[kind] = { ...merged.components[kind], ...items };
  }
  return merged;
}

const documents = { openapi: readOpenApi() };

/** Gives the schema that a reference names, its file, and its type's name if it has one. */
function follow(reference, from) {
  const [path, pointer = ""] = reference.split("#");
  const file = path.match(/(\w+)\.schema\.json$/)?.[1] ?? from;
  // A request's schema has all of a ruleset's within it.
  if (file === "ruleset") return follow(`#${pointer || "/$defs/ruleset"}`, "request");
  documents[file] ??= readJson(`${file}.schema.json`);
  const keys = pointer.split("/").slice(1);
  return { schema: keys.reduce((value, key) => value[key], documents[file]), file, name: nameOf(file, keys) };
}

const NAMES = {
  event: "BattleEvent",
  battle: "BattleDocument",
  request: "BattleRequest",
  map: "TableMap",
  "battle/ruleset": "RulesetReference",
  "request/ruleset": "Ruleset",
};

function nameOf(file, keys) {
  if (file === "openapi") return keys.length === 3 && keys[1] === "schemas" ? keys[2] : undefined;
  if (keys.length === 0) return NAMES[file];
  if (keys.length !== 2 || keys[0] !== "$defs") return undefined;
  return NAMES[`${file}/${keys[1]}`] ?? pascalCase(keys[1]) + ({ request: "Spec", map: "Mapping" }[file] ?? "");
}

/** Each named type as `{doc, type}`. */
export const definitions = new Map();

function define(name, schema, makeType) {
  if (!definitions.has(name)) {
    // Entered before it is made, since a type may hold itself.
    definitions.set(name, { doc: schema.description, schema });
    definitions.get(name).type = makeType();
  }
  if (definitions.get(name).schema !== schema) throw new Error(`two schemas are both named ${name}`);
  return { kind: "named", name };
}

function typeOf(schema, file) {
  if (schema.$ref) {
    const target = follow(schema.$ref, file);
    const make = () => (target.name === "Command" ? commandUnion : typeOf)(target.schema, target.file);
    return target.name ? define(target.name, target.schema, make) : make();
  }
  const each = (schemas) => schemas.map((member) => typeOf(member, file));
  if ("const" in schema) return schema.const === null ? { kind: "null" } : { kind: "literal", value: schema.const };
  if (schema.enum) return unionOf(each(schema.enum.map((value) => ({ const: value }))));
  if (Array.isArray(schema.type)) return unionOf(each(schema.type.map((type) => ({ ...schema, type }))));
  if (schema.allOf?.every((part) => part.then?.$ref)) return unionOf(each(schema.allOf.map((part) => part.then)));
  if (schema.type === "array") return { kind: "array", items: typeOf(schema.items ?? {}, file) };
  if (schema.properties && (schema.type ?? "object") === "object") return byStatus(objectOf(schema, file), schema, file);
  if (schema.anyOf ?? schema.oneOf) return unionOf(each(schema.anyOf ?? schema.oneOf));
  if (schema.allOf) return { kind: "intersection", members: each(schema.allOf) };
  if (schema.type === "object") return { kind: "map", values: typeOf(Object(schema.additionalProperties), file) };
  return { kind: schema.type ?? "any" };
}

function objectOf({ properties, required = [] }, file) {
  const field = ([key, schema]) => ({ key, type: typeOf(schema, file), required: required.includes(key), doc: schema.description });
  return { kind: "object", fields: Object.entries(properties).map(field) };
}

/** The branches of `if` that hold for this status. */
function branchesFor(status, schema) {
  const wanted = schema.if?.properties?.status?.const;
  const branch = wanted && (wanted === status ? schema.then : schema.else);
  const within = [...(branch ? [branch] : []), ...(schema.allOf ?? [])];
  return within.flatMap((part) => [part, ...branchesFor(status, part)]);
}

/** An object whose schema says more for each `status` is a union, with a member for each. */
function byStatus(object, schema, file) {
  const statuses = schema.properties.status?.enum ?? [];
  if (!statuses.some((status) => branchesFor(status, schema).length > 0)) return object;
  const kindOf = (type) => (type.kind === "literal" ? typeof type.value : type.kind);
  const narrowed = (field, { properties = {}, required = [] }) => {
    const kinds = properties[field.key] ? membersOf(typeOf(properties[field.key], file)).map(kindOf) : [];
    const left = membersOf(field.type).filter((member) => kinds.includes(kindOf(member)));
    return { ...field, type: left.length > 0 ? unionOf(left) : field.type, required: field.required || required.includes(field.key) };
  };
  const member = (status) => ({
    kind: "object",
    fields: object.fields.map((field) =>
      field.key === "status"
        ? { ...field, type: { kind: "literal", value: status } }
        : branchesFor(status, schema).reduce(narrowed, field),
    ),
  });
  return unionOf(statuses.map(member));
}

/** The schema has every command's keys in one object. Each flag among them makes a kind of command for a side. */
function commandUnion(schema, file) {
  const { fields } = objectOf(schema, file);
  const flags = fields.filter(({ type }) => type.kind === "boolean").map(({ key }) => key);
  const kind = (name, description, required, optional = []) => {
    const field = (key) => {
      const found = fields.find((each) => each.key === key);
      return { ...found, required: required.includes(key), ...(flags.includes(key) && { type: { kind: "literal", value: true } }) };
    };
    return define(`${name}Command`, { description }, () => ({ kind: "object", fields: [...required, ...optional].map(field) }));
  };
  const ofSide = (flag) => {
    const { description } = schema.properties[flag];
    if (flag === "auto") return kind("HandOver", "Hands the side over to auto-play for good.", ["side", flag], ["turn"]);
    if (flag === "end_turn") return kind("EndTurn", description, ["turn", "side", flag]);
    return kind(pascalCase(flag), description, ["side", flag], ["turn"]);
  };
  const chosen = fields.map(({ key }) => key).filter((key) => !["turn", "unit", "side", ...flags].includes(key));
  return unionOf([
    kind("Choice", "Takes one of a choice's options.", ["turn", "unit"], chosen),
    kind("Auto", "The unit chooses by itself, this once.", ["turn", "unit", "auto"]),
    ...flags.map(ofSide),
  ]);
}

/** What `riposte_result` gives: the service's battle, less what only the service knows or other functions give. */
function defineResult() {
  const { properties } = follow("battle.schema.json").schema;
  const others = ["id", "created_at", "ruleset", "tags", "verdict", "events", "expires_at", "waiting"];
  const schema = {
    description: "A battle as it stands. Once it has finished, it has `outcome`, `reason` and `digest`.",
    properties: {
      ...Object.fromEntries(Object.entries(properties).filter(([key]) => !others.includes(key))),
      status: { enum: ["waiting", "finished"] },
      seed: { type: "integer" },
      outcome: { enum: properties.outcome.enum.filter(Boolean) },
      reason: { ...properties.reason, type: "string" },
      digest: { ...properties.digest, type: "string" },
    },
    required: ["status", "engine", "seed", "rounds", "units"],
    if: { properties: { status: { const: "finished" } } },
    then: { required: ["outcome", "reason", "digest"] },
  };
  define("BattleResult", schema, () => typeOf(schema, "battle"));

  const shown = Object.fromEntries(Object.entries(schema.properties).filter(([key]) => key !== "seed" && key !== "digest"));
  const view = {
    description: "What one side may know of a battle. It numbers its own events.",
    properties: { ...shown, waiting: properties.waiting, events: properties.events },
    required: ["status", "engine", "view", "rounds", "units", "waiting", "events"],
  };
  define("BattleView", view, () => typeOf(view, "battle"));
}

function operationOf(path, method, { parameters = [], requestBody, responses, summary, operationId }, shared = []) {
  const plain = (item) => (item.$ref ? follow(item.$ref, "openapi").schema : item);
  const contentOf = ({ content }) => {
    if (!content) return { kind: "null" };
    return content["application/json"] ? typeOf(content["application/json"].schema, "openapi") : { kind: "string" };
  };
  // A conditional read is for a cache to make.
  const given = [...shared, ...parameters].map(plain).filter((parameter) => method !== "get" || parameter.in !== "header");
  const fields = given.map(({ name, in: place, schema, required = false, description }) => {
    return { key: place === "header" ? camelCase(name) : name, type: typeOf(schema, "openapi"), required, doc: description, name, place };
  });
  if (requestBody) {
    const type = unionOf([contentOf(requestBody), { kind: "string" }]);
    fields.push({ key: "body", type, required: requestBody.required ?? false, doc: "Text is sent as it is." });
  }
  const answers = Object.entries(responses).filter(([status]) => status.startsWith("2"));
  const answer = unionOf(answers.map(([, response]) => contentOf(plain(response))));
  return { name: operationId, doc: summary, method: method.toUpperCase(), path, parameters: { kind: "object", fields }, answer };
}

export const operations = Object.entries(documents.openapi.paths)
  .filter(([path]) => path.startsWith("/v1/"))
  .flatMap(([path, { parameters, ...methods }]) =>
    Object.entries(methods).map(([method, operation]) => operationOf(path, method, operation, parameters)),
  );

typeOf({ $ref: "#/components/schemas/Problem" }, "openapi");
defineResult();
