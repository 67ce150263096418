// For requests that Node's HTTP client will not send.
import assert from "node:assert/strict";
import { once } from "node:events";
import net from "node:net";
import { checkAnswer } from "./contract.mjs";

export async function connect(service) {
  const socket = net.connect(service.port, "127.0.0.1");
  await once(socket, "connect");
  return socket;
}

/** A request's bytes, one for each character. */
export const rawRequest = (method, path, headers = [], body = "") =>
  Buffer.from([`${method} ${path} HTTP/1.1`, "Host: localhost", ...headers, "", body].join("\r\n"), "latin1");

/** A chunked body that starts at `at`, and where it ends. */
function unchunked(bytes, at) {
  for (const parts = []; ; ) {
    const start = bytes.indexOf("\r\n", at) + 2;
    const size = parseInt(bytes.toString("latin1", at, start), 16);
    assert.ok(size >= 0, "the body is cut short");
    parts.push(bytes.subarray(start, start + size));
    at = start + size + 2;
    if (size === 0) return [Buffer.concat(parts), at];
  }
}

/** Reads until the service closes the connection. Gives the answers, each checked as one to `method` and `path`. */
export async function readAnswers(socket, method, path) {
  const chunks = [];
  for await (const chunk of socket) chunks.push(chunk);
  const answers = [];
  for (let rest = Buffer.concat(chunks); rest.length > 0; ) {
    const start = rest.indexOf("\r\n\r\n") + 4;
    const [first, ...lines] = rest.toString("latin1", 0, start - 4).split("\r\n");
    const pairs = lines.map((line) => line.split(/: (.*)/)).map(([name, value]) => [name.toLowerCase(), value]);
    const headers = Object.fromEntries(pairs);
    const length = Number(headers["content-length"] ?? 0);
    const [bytes, end] = headers["transfer-encoding"] ? unchunked(rest, start) : [rest.subarray(start, start + length), start + length];
    const answer = { status: Number(first.split(" ")[1]), headers, bytes };
    answers.push({ ...answer, body: checkAnswer(method, path, answer) });
    rest = rest.subarray(end);
  }
  return answers;
}

/** Sends one request on a connection of its own, and leaves it to the service to close that. */
export async function exchange(service, method, path, headers, body) {
  const socket = await connect(service);
  socket.write(rawRequest(method, path, headers, body));
  return readAnswers(socket, method, path);
}
