// A network between a node and its database, on loopback, that can be watched and made to fail.
import { once } from "node:events";
import net from "node:net";

/**
 * Gives `database`, a URL that leads through the relay. Each chunk goes to `onRequest` or `onReply`, with its `link`:
 * the two sockets, and whatever a test notes on it. They pass it on unless they are replaced.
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
    node.on("data", (chunk) => relay.onRequest(chunk, link));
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

/** The message that ends each round trip of a pipeline. */
export const SYNC = Buffer.from("S\0\0\0\x04");
