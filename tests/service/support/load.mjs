// Clients that stall, and work that holds a thread.
import { duel, rules } from "./game.mjs";
import { connect, rawRequest } from "./socket.mjs";

export const CLOSE = "Connection: close";
export const statuses = (answers) => answers.map(({ status }) => status);

/** Connects and sends `bytes`. Nothing is read until the caller asks, and a reset is no failure. */
export async function stall(service, bytes) {
  const socket = await connect(service);
  socket.on("error", () => {}).write(bytes);
  return socket;
}

/** A POST of a battle, padded to `size` bytes of body. */
export function battleRequest(size = 0, headers = [CLOSE]) {
  const body = JSON.stringify(duel()).padEnd(size);
  return rawRequest("POST", "/v1/battles", [...headers, `Content-Length: ${body.length}`], body);
}

/** Stores a battle whose document is larger than the kernel's buffers for a socket, and gives its path. */
export async function storeLargeBattle(service) {
  const side = (name) => ({
    units: Array.from({ length: 20 }, (_, i) => ({ id: `${name}${i}`.padEnd(64, "_"), template: "fighter" })),
  });
  const ruleset = { ...rules(), battle: { max_rounds: 250 } };
  ruleset.templates.fighter.attributes.max_hp = 1_000_000;
  const battle = { ruleset, party: side("knight"), enemy: side("wolf"), seed: 1 };
  return (await service.post("/v1/battles?events=false", battle, { expect: 201 })).headers.location;
}

/** A simulation that lasts until `--simulation-seconds`. */
export function longSimulation() {
  const battle = duel({ ruleset: { ...rules(), battle: { max_rounds: 1000 } } });
  battle.ruleset.templates.fighter.attributes.max_hp = 1_000_000;
  const body = JSON.stringify({ battle, runs: 1_000_000 });
  return rawRequest("POST", "/v1/simulations", [`Content-Length: ${body.length}`], body);
}
