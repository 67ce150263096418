import { eventually } from "./arena.mjs";

/** The service's metrics, by name and labels as they are printed. */
export async function scrape(service, options) {
  const { body } = await service.get("/metrics", { expect: 200, ...options });
  const samples = [...body.matchAll(/^(\w.*) (\S+)$/gm)];
  return Object.fromEntries(samples.map(([, series, value]) => [series, Number(value)]));
}

/** Waits until a metric is as `holds` wants it. */
export const untilMetric = (service, series, holds) => eventually(async () => holds((await scrape(service))[series]));

/** The whole lines of the service's log so far. */
export const logLines = (service) =>
  service.log
    .split("\n")
    .slice(0, -1)
    .map((line) => JSON.parse(line));

/** Waits for the log's line about an answer. */
export const lineFor = (service, { headers }) =>
  eventually(() => logLines(service).find((line) => line.request_id === headers["x-request-id"]));
