// A network between a node and its database, on loopback, that can be watched and made to fail.
import { once } from "node:events";
import net from "node:net";

/** For one connection: gives the SQL that each chunk runs. That is sent only once, and afterwards named. */
function statementReader() {
  const prepared = new Map();
  let unread = Buffer.alloc(0);
  return (chunk) => {
    const statements = [];
    unread = Buffer.concat([unread, chunk]);
    while (unread.length >= 5) {
      // The messages that open a connection have no letter before their length.
      const start = unread[0] === 0 ? 0 : 1;
      const end = start + unread.readInt32BE(start);
      if (end > unread.length) break;
      const type = unread.toString("latin1", 0, start);
      const [first, second] = unread.toString("latin1", start + 4, end).split("\0", 2);
      if (type === "P") prepared.set(first, second);
      if (type === "B") statements.push(prepared.get(second));
      unread = unread.subarray(end);
    }
    return statements;
  };
}

/**
 * Gives `database`, a URL that leads through the relay. Each chunk goes to `onRequest` or `onReply`, with its `link`:
 * the two sockets, and whatever a test notes on it. They pass it on unless they are replaced. `onRequest` is also given
 * the statements that the chunk runs.
 */
export async function startRelay(t, database) {
  const url = new URL(database);
  const port = Number(url.port);
  const sockets = new Set();
  const relay = {
    onRequest: (chunk, link) => link.server.write(chunk),
    onReply: (chunk, link) => link.node.write(chunk),
    /** Passes nothing on until `release`. */
    hold() {
      relay.isHeld = true;
      for (const socket of sockets) socket.pause();
    },
    release() {
      relay.isHeld = false;
      for (const socket of sockets) socket.resume();
    },
  };
  const listener = net.createServer({ noDelay: true }, (node) => {
    const link = { node, server: net.connect({ port, host: "127.0.0.1", noDelay: true }) };
    const statementsIn = statementReader();
    node.on("data", (chunk) => relay.onRequest(chunk, link, statementsIn(chunk)));
    link.server.on("data", (chunk) => relay.onReply(chunk, link));
    for (const [socket, other] of [
      [node, link.server],
      [link.server, node],
    ]) {
      sockets.add(socket);
      if (relay.isHeld) socket.pause();
      socket.on("error", () => {});
      socket.on("close", () => link.isCut || other.end());
    }
  });
  await once(listener.listen(0, "127.0.0.1"), "listening");
  t.after(() => {
    listener.close();
    for (const socket of sockets) socket.destroy();
  });
  url.port = listener.address().port;
  relay.database = url.href;
  return relay;
}

export const takesWriteLock = (statement) => statement.includes("pg_advisory_xact_lock");

/** The message that ends each round trip of a pipeline. */
export const SYNC = Buffer.from("S\0\0\0\x04");
