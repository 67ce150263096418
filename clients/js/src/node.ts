// The entry for Node, whose `fetch` reads no file, and which before version 19 has no global `crypto`.
import { randomUUID } from "node:crypto";
import { readFile } from "node:fs/promises";
import { serviceWith } from "./service.js";
import * as web from "./web.js";

export * from "./common.js";

export const loadEngine: typeof web.loadEngine = async (source = new URL("./riposte.wasm", import.meta.url)) =>
  web.loadEngine(source instanceof URL && source.protocol === "file:" ? await readFile(source) : source);

export const createService: typeof web.createService = (options) => serviceWith(options, randomUUID);
