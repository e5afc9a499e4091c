import { getOwn, isJsonObject, type JsonValue } from "../../json/value.js";
import type { Issue } from "../../validate/issue.js";
import { createArtifact } from "../artifact/envelope.js";
import { type Citation, citationKeysWith, citationsIn } from "../artifact/evidence.js";
import { checkMeaning, type ReadArtifact } from "../artifact/semantics.js";
import { issue, issuesUnder } from "../issues.js";
import type { CheckResult } from "../protocol/documents.js";
import type { Draft, ToolCall } from "../protocol/outcome.js";
import type { Job } from "./admission.js";

/** What an artifact reader would find in the output, and the evidence that the calls cite and the run does not hold. */
export async function semanticIssues(
  job: Job,
  output: JsonValue,
  calls: readonly ToolCall[],
): Promise<readonly Issue[]> {
  const { task, given, options, run } = job;
  const { runId, tenantId, taskType: type, contractVersion: version } = task;
  const keys = citationKeysWith(options.citationKeys);
  const citations = [
    ...citationsIn({ output, calls } as unknown as JsonValue, keys),
    ...(keys.has("evidence") ? [] : listedEvidence(output)),
  ];
  const checks = getOwn(options.semanticChecks ?? {}, type) ?? [];
  if (citations.length === 0 && checks.length === 0) return [];

  const { evidence } = options;
  const context = {
    runId,
    tenantId,
    evidence: typeof evidence === "function" ? (ids: string[]) => evidence(ids, given) : evidence,
  };
  const producer = { component: type, version };
  const artifact = createArtifact({ type, schemaVersion: version, runId, tenantId, producer, payload: output });
  const read = Object.freeze({ type, version, value: output, artifact });
  const onOutput = checks.map((check) => async (each: ReadArtifact) => {
    const found = await check(each, context);
    return Array.isArray(found) ? issuesUnder("/output", found) : found;
  });
  const refusal = await run.step(() => checkMeaning(read, context, onOutput, citations));
  if (refusal === undefined || refusal.fault === "input") return refusal?.issues ?? [];
  throw run.stop("SEMANTIC_CHECK_FAILED", refusal.issues, refusal.cause);
}

/** An output has no envelope, so it lists its evidence itself, as `evidence: [{ id, source, digest? }]`. */
function listedEvidence(output: JsonValue): Citation[] {
  const listed = isJsonObject(output) && Array.isArray(output.evidence) ? output.evidence : [];
  return listed.flatMap((cited, index) =>
    isJsonObject(cited) && "id" in cited && "source" in cited ? { cited, path: ["output", "evidence", index] } : [],
  );
}

/** Stops the run if a blocking check fails. What a check throws may hold a secret, so it stays out of the result. */
export async function checkAcceptance({ binding, given, run }: Job, draft: Draft): Promise<void> {
  const shown = Object.freeze({ ...draft, task: given });
  const blocked = [];
  run.checks = [];
  for (const { id, severity, check, run: judge } of binding.checks) {
    let result: CheckResult;
    try {
      const answer = await run.step(() => judge(shown, { signal: run.signal }));
      const { passed, message } = typeof answer === "object" && answer !== null ? answer : { passed: answer };
      result = { id, severity, passed: passed === true, ...(typeof message === "string" && { message }) };
    } catch (error) {
      run.throwIfStopped();
      run.record.cause ??= error;
      result = { id, severity, passed: false, message: "The check threw." };
    }
    run.checks = [...run.checks, result];
    if (severity === "block" && !result.passed) blocked.push(...issue(id, result.message ?? check, "/output"));
  }
  if (blocked.length > 0) throw run.stop("ACCEPTANCE_CHECK_FAILED", blocked);
}
