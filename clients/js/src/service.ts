import { ServiceError } from "./errors.js";
import { ROUTES } from "./generated/routes.js";
import type { Operations } from "./generated/types.js";

export interface ServiceOptions {
  /** Such as `http://127.0.0.1:8080`. It may end in a path. */
  url: string | URL;
  /** An API key, if the service has any. */
  key?: string;
  /** How many times a request is sent before its failure is thrown. Default: 5. */
  attempts?: number;
  /** How long each attempt may take, beyond its `wait`. Default: 60. */
  timeoutSeconds?: number;
}

export interface Answer<Body> {
  status: number;
  headers: Headers;
  body: Body;
  /** The body as it came, with no number rounded. */
  text: string;
}

type Name = keyof Operations;
type Given<N extends Name> = Operations[N]["parameters"] & { signal?: AbortSignal };
type Arguments<N extends Name> = object extends Given<N> ? [parameters?: Given<N>] : [parameters: Given<N>];
type BodyOf<N extends Name> = Operations[N]["answer"];

/** The routes that are feeds. */
export type Feed = { [N in Name]: BodyOf<N> extends { resume: string } ? N : never }[Name];

/** A method for each route, which takes its parameters and `body` in one object, and gives the answer's body. */
export type Service = { [N in keyof Operations]: (...parameters: Arguments<N>) => Promise<BodyOf<N>> } & {
  /** Calls a route, and gives the whole answer. */
  send<N extends Name>(name: N, ...parameters: Arguments<N>): Promise<Answer<BodyOf<N>>>;
  /** Gives each page of a feed that has items, from `cursor` on, until `signal` aborts. It outlasts any outage. */
  follow<N extends Feed>(name: N, ...parameters: Arguments<N>): AsyncGenerator<BodyOf<N>, void>;
};

type Values = { signal?: AbortSignal; [key: string]: unknown };
type Prepared = { url: URL; method: string; headers: Headers; body?: string };

/** The service has not run the request, or a proxy does not know whether it has. */
const PASSING = [408, 429, 502, 503, 504];
const LONGEST_PAUSE_SECONDS = 30;

function pathSegment(name: string, value: unknown): string {
  // A URL would resolve the dots, however they were escaped, and so name another route.
  if (/^\.{0,2}$/.test(String(value ?? ""))) throw new RangeError(`'${name}' can't be ${JSON.stringify(value)}`);
  return encodeURIComponent(String(value));
}

function prepare(options: ServiceOptions, name: Name, { body, ...given }: Values, newKey: () => string): Prepared {
  const { method, path, headers: headerNames } = ROUTES[name];
  const take = (key: string) => {
    const value = given[key];
    delete given[key];
    return value;
  };
  take("signal");
  const filled = path.replace(/\{(\w+)\}/g, (_, key) => pathSegment(key, take(key)));
  const url = new URL(String(options.url).replace(/\/$/, "") + filled);

  const headers = new Headers(options.key ? { Authorization: `Bearer ${options.key}` } : {});
  for (const [key, header] of Object.entries<string>(headerNames)) {
    const value = take(key) ?? (key === "idempotencyKey" ? newKey() : undefined);
    if (value === undefined) continue;
    // A header holds bytes, which `Headers` takes as one character each.
    headers.set(header, String.fromCharCode(...new TextEncoder().encode(String(value))));
  }
  for (const [key, value] of Object.entries(given)) {
    for (const each of [value ?? []].flat()) url.searchParams.append(key, String(each));
  }
  if (body === undefined) return { url, method, headers };
  headers.set("Content-Type", "application/json");
  return { url, method, headers, body: typeof body === "string" ? body : JSON.stringify(body) };
}

/** Runs `work` with a signal that aborts after so many seconds, or when the caller's does. */
async function within<T>(seconds: number, signal: AbortSignal | undefined, work: (signal: AbortSignal) => Promise<T>): Promise<T> {
  signal?.throwIfAborted();
  const stopper = new AbortController();
  const passOn = () => stopper.abort(signal?.reason);
  const timer = setTimeout(() => stopper.abort(new DOMException(`no answer in ${seconds} s`, "TimeoutError")), seconds * 1000);
  signal?.addEventListener("abort", passOn);
  try {
    return await work(stopper.signal);
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", passOn);
  }
}

const pause = (seconds: number, signal?: AbortSignal) =>
  within(seconds, signal, (ended) => new Promise((resolve) => ended.addEventListener("abort", resolve)));

/** Sends the very same request until an answer comes that sending it again would not change. */
async function exchange({ url, ...request }: Prepared, attempts: number, seconds: number, signal?: AbortSignal) {
  for (let attempt = 1; ; attempt++) {
    let asked = 0;
    try {
      const answer = await within(seconds, signal, async (limit) => {
        const response = await fetch(url, { ...request, signal: limit });
        return { status: response.status, headers: response.headers, text: await response.text() };
      });
      if (!PASSING.includes(answer.status) || attempt >= attempts) return answer;
      asked = Number(answer.headers.get("Retry-After")) || 0;
    } catch (error) {
      if (signal?.aborted || attempt >= attempts) throw error;
    }
    // The chance in it keeps many callers from all coming back at once.
    await pause(Math.min(asked + 2 ** attempt * 0.1 * (0.5 + Math.random()), LONGEST_PAUSE_SECONDS), signal);
  }
}

export function serviceWith(options: ServiceOptions, newKey: () => string): Service {
  const { attempts: usualAttempts = 5, timeoutSeconds = 60 } = options;
  if (!/^https?:\/\//.test(String(options.url))) throw new RangeError(`'url' must start with http:// or https://`);
  if (!(usualAttempts >= 1)) throw new RangeError("'attempts' must be 1 or more");
  if (!(timeoutSeconds > 0 && timeoutSeconds <= 86_400)) throw new RangeError("'timeoutSeconds' must be above 0, and at most a day");

  async function send(name: Name, given: Values = {}, attempts = usualAttempts) {
    const seconds = timeoutSeconds + Number(given.wait ?? 0);
    const answer = await exchange(prepare(options, name, given, newKey), attempts, seconds, given.signal);
    const type = answer.headers.get("Content-Type") ?? "";
    if (answer.status >= 300)
      throw new ServiceError(answer.status, type.startsWith("application/problem+json") ? JSON.parse(answer.text) : undefined);
    const body = type.startsWith("application/json") ? JSON.parse(answer.text) : answer.text;
    return { ...answer, body: answer.status === 204 ? null : body };
  }

  async function* follow(name: Feed, given: Values = {}) {
    try {
      for (let { cursor } = given; ; ) {
        const { body: page } = await send(name, { ...given, wait: given.wait || 30, cursor }, Infinity);
        if (page.items.length > 0) yield page;
        cursor = page.resume;
      }
    } catch (error) {
      if (!given.signal?.aborted) throw error;
    }
  }

  const method = (name: string) => [name, async (given?: Values) => (await send(name as Name, given)).body];
  return { ...Object.fromEntries(Object.keys(ROUTES).map(method)), send, follow };
}
