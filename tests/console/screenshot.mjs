// Takes the picture of a replay that the README shows.
import { fileURLToPath } from "node:url";
import { startService } from "../service/support/service.mjs";
import { example, inConsole } from "./support/browser.mjs";

const service = await startService({ after() {} });
try {
  const { ruleset, ...request } = example("starter");
  await service.put("/v1/rulesets/starter", ruleset, { expect: 201 });
  const { id, events } = (await service.post("/v1/battles", { ...request, ruleset: "starter" }, { expect: 201 })).body;
  const { seq } = events.find(({ type, depth, breakdown }) => type === "damage" && depth > 1 && breakdown.length > 2);
  await inConsole(service, async (page) => {
    await page.open(`battles/${id}?seq=${seq}&why=${seq}`);
    await page.screenshot({ path: fileURLToPath(new URL("../../docs/replay.png", import.meta.url)) });
  }, { viewport: { width: 1400, height: 936 } });
} finally {
  await service.stop();
}
