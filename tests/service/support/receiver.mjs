import { once } from "node:events";
import http from "node:http";
import https from "node:https";

/** A receiver on loopback. It keeps what it gets, and answers as its `answer` does. `tls` is its key and certificate. */
export async function startReceiver(t, answer = (response) => response.end(), tls = undefined) {
  const receiver = { got: [], answer };
  const server = (tls ? https : http).createServer(tls ?? {}, async (request, response) => {
    const chunks = [];
    for await (const chunk of request) chunks.push(chunk);
    receiver.got.push({ headers: request.headers, text: Buffer.concat(chunks).toString() });
    receiver.answer(response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => {
    server.close();
    server.closeAllConnections();
  });
  receiver.host = `127.0.0.1:${server.address().port}`;
  receiver.url = `${tls ? "https" : "http"}://${receiver.host}/events`;
  return receiver;
}
