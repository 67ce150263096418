import { pointerOf } from "../lib/json.js";
/** @import {Path} from "../lib/json.js" */

const TOKEN = /"(?:[^"\\\n]|\\.)*"|-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?|true|false|null|[^ \t\r]/gu;

/** @param {string} text Each comment gives way to its own line breaks. */
export const withoutComments = (text) =>
  text.replace(/"(?:[^"\\\n]|\\.)*"|\/\/.*|\/\*[^]*?\*\//g, (part) => (part.startsWith('"') ? part : part.replace(/[^\n]+/g, " ")));

export class JsonFault extends Error {
  /**
   * @param {number} line
   * @param {string} message
   */
  constructor(line, message) {
    super(message);
    this.line = line;
  }
}

/**
 * The line of each value, by its pointer. `JSON.parse` gives no places, and drops a repeated key without a word.
 * @param {string} text
 * @throws {JsonFault}
 */
export function linesOf(text) {
  /** @type {Map<string, number>} */
  const lines = new Map();
  const tokens = text.matchAll(TOKEN);
  let [token, line, lineBefore] = ["", 1, 1];
  const next = () => {
    lineBefore = line;
    while ((token = tokens.next().value?.[0] ?? "") === "\n") line++;
  };
  /** @type {(wanted: string, at?: number) => JsonFault} */
  const lacking = (wanted, at = line) => new JsonFault(at, `expected ${wanted}, but found ${token ? token.slice(0, 30) : "the end"}`);
  /** @param {string} wanted */
  const scalar = (wanted) => {
    try {
      return JSON.parse(token);
    } catch {
      throw lacking(token.startsWith('"') ? "text with both its quotes and no stray backslash" : wanted);
    }
  };

  /** @param {Path} path */
  function member(path) {
    if (!token.startsWith('"')) throw lacking("a key in double quotes");
    const key = scalar("a key");
    if (lines.has(pointerOf([...path, key]))) throw new JsonFault(line, `the key ${token} is given twice`);
    next();
    if (token !== ":") throw lacking("a colon", lineBefore);
    next();
    value([...path, key]);
  }

  /** @param {Path} path */
  function value(path) {
    lines.set(pointerOf(path), line);
    const closer = token === "{" ? "}" : token === "[" ? "]" : null;
    if (!closer) scalar("a value");
    next();
    if (!closer) return;
    for (let index = 0; token !== closer; index++) {
      if (index > 0 && token !== ",") throw lacking(`a comma or ${closer}`, lineBefore);
      if (index > 0) next();
      if (index > 0 && token === closer) throw new JsonFault(lineBefore, "the last item has a comma after it");
      if (closer === "}") member(path);
      else value([...path, index]);
    }
    next();
  }

  next();
  value([]);
  if (token) throw lacking("the end");
  return lines;
}
