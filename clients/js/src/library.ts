// riposte.h, as the WebAssembly module exports it: text is copied in and out, and a status becomes an exception.
import { EngineError } from "./errors.js";

export type Argument = number | bigint | string;
type Exports = Record<string, (...values: (number | bigint)[]) => number | bigint>;

const STATUSES = ["bad_input", "illegal", "stale", "misuse", "failed"] as const;
const outOfMemory = () => new EngineError("failed", "failed", [{ pointer: "", detail: "memory ran out" }]);

// It makes no system call, so this is all that it asks for.
const IMPORTS = { env: { emscripten_notify_memory_growth() {} } };

export class Library {
  readonly #exports: Exports;
  readonly #memory: WebAssembly.Memory;
  readonly #encoder = new TextEncoder();
  readonly #decoder = new TextDecoder();
  /** Where a call leaves the address of its answer, and of a new handle. */
  readonly #answerPlace: number;
  readonly #handlePlace: number;

  static async of(module: WebAssembly.Module): Promise<Library> {
    return new Library(await WebAssembly.instantiate(module, IMPORTS));
  }

  private constructor({ exports }: WebAssembly.Instance) {
    this.#exports = exports as Exports;
    this.#memory = exports.memory as WebAssembly.Memory;
    this.#exports._initialize();
    this.#answerPlace = this.#allocate(4);
    this.#handlePlace = this.#allocate(4);
  }

  /** Calls a function that can't fail. */
  plain(name: string, ...values: number[]): number {
    return Number(this.#exports[`riposte_${name}`](...values));
  }

  /** Calls a function that answers with JSON text. */
  call(name: string, ...values: Argument[]): string {
    const copies: number[] = [];
    try {
      const passed = values.map((value) => (typeof value === "string" ? this.#copyIn(value, copies) : value));
      const status = Number(this.#exports[`riposte_${name}`](...passed, this.#answerPlace));
      const text = this.#takeText(this.#addressAt(this.#answerPlace));
      if (status === 0) return text;
      const { reason, errors } = JSON.parse(text);
      throw new EngineError(STATUSES[status - 1], reason, errors);
    } finally {
      for (const address of copies) this.#exports.free(address);
    }
  }

  /** Calls a function that also makes a handle. */
  create(name: string, ...values: Argument[]): { text: string; address: number } {
    const text = this.call(name, ...values, this.#handlePlace);
    return { text, address: this.#addressAt(this.#handlePlace) };
  }

  #allocate(size: number): number {
    const address = Number(this.#exports.malloc(size));
    if (address === 0) throw outOfMemory();
    return address;
  }

  // Growing the memory replaces its buffer, so no view of it is kept.
  #addressAt(place: number): number {
    return new DataView(this.#memory.buffer).getUint32(place, true);
  }

  #copyIn(text: string, copies: number[]): number {
    // C would take it for the end of the text.
    if (text.includes("\0")) throw new EngineError("bad_input", "malformed_json", [{ pointer: "", detail: "not JSON: it has a NUL" }]);
    const bytes = this.#encoder.encode(`${text}\0`);
    const address = this.#allocate(bytes.length);
    copies.push(address);
    new Uint8Array(this.#memory.buffer).set(bytes, address);
    return address;
  }

  #takeText(address: number): string {
    if (address === 0) throw outOfMemory();
    const bytes = new Uint8Array(this.#memory.buffer, address);
    try {
      return this.#decoder.decode(bytes.subarray(0, bytes.indexOf(0)));
    } finally {
      this.plain("free_text", address);
    }
  }
}
