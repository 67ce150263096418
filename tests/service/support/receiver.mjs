import { once } from "node:events";
import http from "node:http";

/** A receiver on loopback. It keeps what it gets, and answers as its `answer` does. */
export async function startReceiver(t, answer = (response) => response.end()) {
  const receiver = { got: [], answer };
  const server = http.createServer(async (request, response) => {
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
  receiver.url = `http://${receiver.host}/events`;
  return receiver;
}
