import type { Faults, Problem } from "./generated/types.js";

export type Fault = Faults[number];

/** The engine refused a call. Unless `status` is `failed`, nothing has changed. */
export class EngineError extends Error {
  override readonly name = "EngineError";

  constructor(
    readonly status: "bad_input" | "illegal" | "stale" | "misuse" | "failed",
    /** A word for programs, such as `cooldown`, `stale_turn` or `invalid_input`. */
    readonly reason: string,
    readonly errors: Fault[],
  ) {
    super(errors.map(({ pointer, detail }) => (pointer ? `${pointer}: ${detail}` : detail)).join("\n"));
  }
}

/** The service, or a proxy before it, answered with an error. */
export class ServiceError extends Error {
  override readonly name = "ServiceError";

  constructor(
    readonly status: number,
    /** Undefined when the answer was a proxy's. */
    readonly problem: Problem | undefined,
  ) {
    super(problem ? `HTTP ${status}: ${problem.detail}` : `HTTP ${status}`);
  }
}
