// Durable skirmishes through HTTP: wrk posts on loopback, and each answer, with its whole log, waits for the disk.
import { postSkirmishes, withSkirmishService } from "./skirmish.mjs";

const seconds = Number(process.env.BENCH_SECONDS ?? 10);

await withSkirmishService([], async ({ url }) => {
  console.table([await postSkirmishes(url, 32, seconds), await postSkirmishes(url, 1, seconds)]);
});
