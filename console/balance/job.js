// What the pages of impact jobs and of studies share.
import { api } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { heading } from "../lib/format.js";
import { action, failure } from "../lib/states.js";
import { badge, card } from "../lib/widgets.js";
/** @import {Child} from "../lib/dom.js" */
/** @import {RulesetRef} from "../lib/types.js" */

/** @typedef {{id: string, created_at: string, status: string, failure?: string, ruleset: RulesetRef, progress: {done: number, total: number | null}}} Job */

const POLL_EVERY = 700;

/** @param {Job} job */
const isUnderWay = ({ status }) => status === "queued" || status === "running";

/** @param {Job} job */
export const statusBadge = (job) => badge(heading(job.status), isUnderWay(job) ? "warn" : ({ finished: "good", failed: "bad" }[job.status] ?? ""));

/**
 * Shows a job's progress and findings, and asks again until it has ended.
 * @template {Job} J
 * @param {string} route
 * @param {J} first
 * @param {{signal: AbortSignal, progressOf: (job: J) => string, findingsOf: (job: J) => Child}} view
 */
export function followJob(route, first, { signal, progressOf, findingsOf }) {
  const [progress, findings, trouble] = [h("div", "stack"), h("div", "stack"), h("div")];
  const cancel = action("Cancel", trouble, () => api.post(`${route}/cancel`).then(() => {}));

  /** @param {J} job */
  function show(job) {
    const { done, total } = job.progress;
    cancel.hidden = !isUnderWay(job);
    fill(progress,
      h("div", { class: "row", role: "status" }, statusBadge(job), h("span", "", progressOf(job))),
      h("progress", { max: total || 1, value: total === null ? null : total ? done : 1, "aria-label": "Progress" }),
      job.failure && h("p", "notice bad", job.failure));
    fill(findings, findingsOf(job));
    if (isUnderWay(job)) setTimeout(poll, POLL_EVERY);
  }

  function poll() {
    fill(trouble);
    api.get(route, { signal }).then(show, (error) => fill(trouble, failure(error, poll)));
  }

  show(first);
  return { cancel, parts: [trouble, card(null, progress), findings] };
}
