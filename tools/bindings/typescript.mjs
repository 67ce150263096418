import { definitions, operations } from "./model.mjs";

const comment = (doc, indent) => (doc ? `${indent}/** ${doc.replaceAll("*/", "*\\/")} */\n` : "");
const property = (key) => (/^[A-Za-z_$][\w$]*$/.test(key) ? key : JSON.stringify(key));
const grouped = (type, indent) => (type.members ? `(${spell(type, indent)})` : spell(type, indent));

function spell(type, indent = "") {
  switch (type.kind) {
    case "any":
      return "unknown";
    case "integer":
      return "number";
    case "literal":
      return JSON.stringify(type.value);
    case "named":
      return type.name;
    case "array":
      return `${grouped(type.items, indent)}[]`;
    case "map":
      return `{ [key: string]: ${spell(type.values, indent)} }`;
    case "union":
    case "intersection":
      return type.members.map((member) => grouped(member, indent)).join(type.kind === "union" ? " | " : " & ");
    case "object": {
      const inner = `${indent}  `;
      const line = ({ key, type: held, required, doc }) =>
        `${comment(doc, inner)}${inner}${property(key)}${required ? "" : "?"}: ${spell(held, inner)};\n`;
      return `{\n${type.fields.map(line).join("")}${indent}}`;
    }
    default:
      return type.kind;
  }
}

const commands = definitions.get("Command").type.members.map(({ name }) => name);
const keysOf = (name) => definitions.get(name).type.fields.map(({ key }) => key);

/** TypeScript lets an object mix the keys of a union's members, unless each member forbids the others'. */
function exclusive(name, { fields }) {
  const foreign = [...new Set(commands.flatMap(keysOf))].filter((key) => !keysOf(name).includes(key));
  return { kind: "object", fields: [...fields, ...foreign.map((key) => ({ key, type: { kind: "never" } }))] };
}

function declaration([name, { doc, type }]) {
  const text = name === "Cell" ? "[x: number, y: number]" : spell(commands.includes(name) ? exclusive(name, type) : type);
  return `${comment(doc, "")}export type ${name} = ${text};\n`;
}

export function typescriptTypes() {
  const signature = ({ name, doc, parameters, answer }) => {
    const fields = Object.entries({ parameters, answer }).map(([key, type]) => ({ key, type, required: true }));
    return { key: name, doc, required: true, type: { kind: "object", fields } };
  };
  const all = ["Operations", { doc: "The service's routes.", type: { kind: "object", fields: operations.map(signature) } }];
  return [...definitions, all].map(declaration).join("\n");
}

export function typescriptRoutes() {
  const route = ({ name, method, path, parameters }) => {
    const headers = parameters.fields.filter(({ place }) => place === "header").map((field) => [field.key, field.name]);
    return `  ${name}: ${JSON.stringify({ method, path, headers: Object.fromEntries(headers) })},\n`;
  };
  return `export const ROUTES = {\n${operations.map(route).join("")}};\n`;
}
