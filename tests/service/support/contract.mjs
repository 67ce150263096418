// Checks answers against the OpenAPI document of the binary under test.
import assert from "node:assert/strict";
import Ajv from "ajv/dist/2020.js";
import addFormats from "ajv-formats";
import { riposte } from "./command.mjs";

export const openapi = JSON.parse(riposte(["openapi"]).stdout);

/** Whether a schema, or any that it draws on for the same value, lists an object's keys. */
function listsKeys(schema) {
  const referred = schema.$ref?.split("/").slice(1).reduce((value, key) => value[key], openapi);
  const parts = [referred, ...(schema.allOf ?? []), ...(schema.oneOf ?? []), ...(schema.anyOf ?? [])];
  return Boolean(schema.properties) || parts.some((part) => part && listsKeys(part));
}

/**
 * A copy of the document in which no object may have a key that its schema lacks. `whole` is whether this part is all
 * that describes some value; a branch of a condition or of `allOf` is not.
 */
function closed(part, whole = false) {
  if (Array.isArray(part)) return part.map((item) => closed(item));
  if (part?.constructor !== Object) return part;
  const eachClosed = (schemas) => Object.fromEntries(Object.entries(schemas).map(([name, schema]) => [name, closed(schema, true)]));
  const copy = Object.fromEntries(
    Object.entries(part).map(([key, value]) => [
      key,
      key === "properties" ? eachClosed(value) : closed(value, ["schema", "items", "additionalProperties"].includes(key)),
    ]),
  );
  return whole && !("additionalProperties" in part) && listsKeys(part) ? { ...copy, unevaluatedProperties: false } : copy;
}

const ajv = addFormats(new Ajv({ strict: false, inlineRefs: false }));
ajv.addSchema(closed(openapi), "openapi");

const escaped = (key) => encodeURIComponent(key.replaceAll("~", "~0").replaceAll("/", "~1"));
const at = (keys) => keys.reduce((value, key) => value[key], openapi);
const fixedLength = (path) => path.replace(/{\w+}/g, "").length;

/** Every operation, the more specific paths first. */
export const operations = Object.entries(openapi.paths)
  .flatMap(([path, item]) =>
    ["get", "put", "post", "patch", "delete"]
      .filter((method) => item[method])
      .map((method) => ({
        method: method.toUpperCase(),
        path,
        pattern: new RegExp(`^${path.replace(/{\w+}/g, "[^/]+")}$`),
      })),
  )
  .sort((a, b) => fixedLength(b.path) - fixedLength(a.path));

function assertValid(keys, value) {
  const validate = ajv.getSchema(`openapi#/${keys.map(escaped).join("/")}`);
  assert.ok(validate(value), `not as ${keys.join(" ")} says: ${JSON.stringify(validate.errors)}`);
}

/** Asserts that a value fits one of the document's schemas, such as "battle". */
export const assertSchema = (name, value) => assertValid(["components", "schemas", name], value);

function responseKeys(method, target, status) {
  const path = target.split("?")[0].replaceAll("%40", "@");
  const operation = operations.find((each) => each.method === method && each.pattern.test(path));
  if (!operation) {
    assert.ok(status >= 400 && status < 500, `${method} ${path} answers ${status}, but is not in the document`);
    return ["components", "responses", "Refused"];
  }
  const keys = ["paths", operation.path, method.toLowerCase(), "responses"];
  const code = [`${status}`, `${Math.floor(status / 100)}XX`].find((each) => at(keys)[each]);
  assert.ok(code, `${method} ${operation.path} does not list the status ${status}`);
  return at([...keys, code]).$ref?.split("/").slice(1) ?? [...keys, code];
}

/** Checks an answer's status, content type and body. Gives the body, parsed if it is JSON. */
export function checkAnswer(method, target, { status, headers, bytes }) {
  const keys = responseKeys(method === "HEAD" ? "GET" : method, target, status);
  if (method === "HEAD" || !at(keys).content) return assert.equal(bytes.length, 0);
  const type = headers["content-type"].split(";")[0];
  assert.ok(at(keys).content[type], `${method} ${target} does not list the type ${type} for ${status}`);
  const text = new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  const body = /[/+]json$/.test(type) ? JSON.parse(text) : text;
  assertValid([...keys, "content", type, "schema"], body);
  if (status >= 400) assert.equal(body.status, status);
  if (status === 429 || status === 503) assert.match(headers["retry-after"], /^\d+$/);
  return body;
}
