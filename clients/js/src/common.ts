export { Battle, Engine, Rules } from "./engine.js";
export type { Progress } from "./engine.js";
export { EngineError, ServiceError } from "./errors.js";
export type { Fault } from "./errors.js";
export type * from "./generated/types.js";
export type { Answer, Feed, Service, ServiceOptions } from "./service.js";
