// The entry for browsers and workers.
import { Engine } from "./engine.js";
import { type Service, type ServiceOptions, serviceWith } from "./service.js";

export * from "./common.js";

/** Loads the engine from `riposte.wasm`: the package's own, or one given by its URL, its bytes or its module. */
export async function loadEngine(
  source: URL | BufferSource | WebAssembly.Module = new URL("./riposte.wasm", import.meta.url),
): Promise<Engine> {
  if (!(source instanceof URL)) return Engine.of(source);
  const response = await fetch(source);
  if (!response.ok) throw new Error(`could not load ${source}: HTTP ${response.status}`);
  return Engine.of(await response.arrayBuffer());
}

/** A client for Riposte's HTTP service. It holds an API key, so it belongs in a backend. */
export const createService = (options: ServiceOptions): Service => serviceWith(options, () => crypto.randomUUID());
