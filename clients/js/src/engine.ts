/// <reference lib="esnext.disposable" preserve="true" />
import { EngineError, type Fault } from "./errors.js";
import type { BattleEvent, BattleRequest, BattleResult, BattleView, Choice, Command, Forecast, Ruleset } from "./generated/types.js";
import { Library } from "./library.js";

export interface Progress {
  status: "waiting" | "finished";
  round: number;
  event_count: number;
}

const asText = (json: unknown) => (typeof json === "string" ? json : JSON.stringify(json ?? null));
const misuse = (reason: string, detail: string) => new EngineError("misuse", reason, [{ pointer: "", detail }]);
function asSeq(first: number): bigint {
  if (!Number.isSafeInteger(first) || first < 0) throw new RangeError(`a seq is a whole number from 0, and this is ${first}`);
  return BigInt(first);
}

const forgotten = new FinalizationRegistry<() => void>((free) => free());

/** Memory in the engine. `using` or `dispose()` frees it at once, and otherwise the garbage collector does. */
abstract class Handle implements Disposable {
  #address: number;
  readonly #kind: string;
  readonly #free: () => void;

  protected constructor(
    protected readonly library: Library,
    kind: "rules" | "battle",
    address: number,
  ) {
    this.#address = address;
    this.#kind = kind;
    this.#free = library.plain.bind(library, `free_${kind}`, address);
    forgotten.register(this, this.#free, this);
  }

  protected get address(): number {
    if (this.#address === 0) throw misuse("disposed", `the ${this.#kind} can't be used after dispose()`);
    return this.#address;
  }

  dispose(): void {
    if (forgotten.unregister(this)) this.#free();
    this.#address = 0;
  }

  [Symbol.dispose](): void {
    this.dispose();
  }
}

/** The battle engine. Get one from `loadEngine`. */
export class Engine {
  readonly #library: Library;

  /** @internal */
  static async of(source: BufferSource | WebAssembly.Module): Promise<Engine> {
    return new Engine(await Library.of(source instanceof WebAssembly.Module ? source : await WebAssembly.compile(source as BufferSource)));
  }

  private constructor(library: Library) {
    this.#library = library;
  }

  /** The newest revision that it plays. Your backend posts each battle with this as its `engine`. */
  get revision(): number {
    return this.#library.plain("engine_revision");
  }

  /** Compiles a ruleset. Text is the safer form, since a JavaScript number can't hold all that a ruleset's can. */
  loadRules(ruleset: string | Ruleset): Rules {
    return new Rules(this.#library, this.#library.create("load_rules", asText(ruleset)));
  }

  /** Compiles the ruleset that a request has inline, as a battle's `/input` does. */
  loadRulesOf(request: string | BattleRequest): Rules {
    return new Rules(this.#library, this.#library.create("load_rules_of", asText(request)));
  }
}

/** A compiled ruleset. It may be disposed of while its battles go on. */
export class Rules extends Handle {
  readonly hash: string;
  /** What is legal but probably a mistake. */
  readonly warnings: Fault[];

  /** @internal */
  constructor(library: Library, { text, address }: { text: string; address: number }) {
    super(library, "rules", address);
    ({ hash: this.hash, warnings: this.warnings } = JSON.parse(text));
  }

  /** Starts a battle, and runs it to the first choice. The request needs a `seed`, and its `ruleset` is not read. */
  start(request: string | BattleRequest): Battle {
    return new Battle(this.library, this.library.create("start", this.address, asText(request)));
  }

  /** Plays a battle's `save()` again. */
  restore(save: string): Battle {
    return new Battle(this.library, this.library.create("restore", this.address, asText(save)));
  }
}

export class Battle extends Handle {
  /** @internal */
  constructor(library: Library, { address }: { address: number }) {
    super(library, "battle", address);
  }

  /** Whether a choice is due. Otherwise the battle is over. */
  get waiting(): boolean {
    return this.library.plain("is_waiting", this.address) === 1;
  }

  /** The number of events so far, which is the `seq` of the next. */
  get eventCount(): number {
    return this.library.plain("event_count", this.address);
  }

  /** The choices that are due, each with its options. */
  options(): Choice[] {
    return JSON.parse(this.library.call("options", this.address));
  }

  /** Takes a command, and runs to the next choice. One that is refused throws, and changes nothing. */
  command(command: Command): Progress {
    return JSON.parse(this.library.call("command", this.address, asText(command)));
  }

  /** The odds of what a command would do. It changes nothing, and throws as `command` would. */
  preview(command: Command): Forecast {
    return JSON.parse(this.library.call("preview", this.address, asText(command)));
  }

  /** The events whose `seq` is `first` or more. */
  events(first = 0): BattleEvent[] {
    return JSON.parse(this.library.call("events", this.address, asSeq(first)));
  }

  /** What is safe to send to one side's player, with its events from `first` on. */
  view(side: "party" | "enemy", first = 0): BattleView {
    return JSON.parse(this.library.call("view", this.address, side, asSeq(first)));
  }

  result(): BattleResult {
    return JSON.parse(this.library.call("result", this.address));
  }

  /** The digest of each round that is behind the battle. */
  roundDigests(): string[] {
    return JSON.parse(this.library.call("round_digests", this.address));
  }

  /** A copy, with the same log and dice, that goes on by itself. */
  fork(): Battle {
    return new Battle(this.library, this.library.create("fork", this.address));
  }

  /** JSON text for `Rules.restore`. */
  save(): string {
    return this.library.call("save", this.address);
  }

  /** Once it is over: the JSON text for the service to verify. Send it as it is, so that no number is rounded. */
  claim(): string {
    return this.library.call("claim", this.address);
  }
}
