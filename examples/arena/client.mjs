// What the example backends share. Each takes the service's URL as its argument.
import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";

const service = process.argv[2] ?? "http://127.0.0.1:8080";

/** Calls routes under `prefix`. Every try of one call has the same key, so a lost answer never makes a second attack. */
export const clientFor = (prefix) => async (method, path, body) => {
  const request = { method, body: JSON.stringify(body), headers: { "Idempotency-Key": randomUUID() } };
  for (let tries = 1; ; ++tries) {
    const response = await fetch(service + prefix + path, request).catch((error) => error);
    if (response.ok) return response.json();
    if (response.status < 500 || tries === 5) {
      throw response instanceof Error ? response : new Error((await response.json()).detail);
    }
    await sleep(1000);
  }
};

export const sideOf = (templates) => ({ units: templates.map((template) => ({ id: template, template, level: 5 })) });
