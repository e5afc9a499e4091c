// The ways in which a task stops to wait for a person.

import type { Draft } from "../protocol/outcome.js";
import type { ExecutionRecord } from "../store/records.js";
import type { Job } from "../task/admission.js";
import { issue } from "../task/run.js";

export function proposed({ run }: Job, draft: Draft): Error {
  const issues = issue("side_effect_mode", "The contract's sideEffectMode keeps the result a proposal.");
  return run.stop("APPROVAL_REQUIRED", [...issues, ...doubtsAbout(draft)]);
}

export function notApproved({ run }: Job, record: ExecutionRecord, refusal: { code: string; message: string }): Error {
  const issues = issue(refusal.code, refusal.message);
  if (refusal.code === "rejected") return run.stop("APPROVAL_REJECTED", issues);
  run.record.approvalRequest = record.request;
  return run.stop("APPROVAL_REQUIRED", [...issues, ...doubtsAbout(record.request.arguments)]);
}

function doubtsAbout({ repeated = [], omitted = [] }: Draft) {
  return [
    ...repeated.flatMap(({ tool }) =>
      issue("call_repeated", `The same call to ${tool} came twice. It would run once.`),
    ),
    ...omitted.flatMap(({ tool }) => issue("call_omitted", `The repair left out a call to ${tool}. It would not run.`)),
  ];
}
