import type { JsonValue } from "../../json/value.js";
import type { Issue } from "../../validate/issue.js";
import type { Artifact } from "./envelope.js";
import { type Citation, checkEvidence, type RunContext } from "./evidence.js";
import { type ArtifactRefusal, refusal, refusalFor } from "./refusal.js";

/** An artifact that fits its contract. All of it is frozen, so what is checked is what is used. */
export interface ReadArtifact<Value = JsonValue, Type extends string = string> {
  readonly type: Type;
  /** The version that was read. */
  readonly version: string;
  /** The payload in its normalized form. */
  readonly value: Value;
  /** The envelope as it came, with its provenance and its original payload. */
  readonly artifact: Artifact;
}

/** Returns what is wrong with the normalized value: an empty list if nothing is. */
export type SemanticCheck<Read = ReadArtifact, Context = RunContext> = (
  read: Read,
  context: Context,
) => readonly Issue[] | Promise<readonly Issue[]>;

type Ruling = boolean | { allow: boolean; reason?: string | undefined };

/** Only `true` or `{ allow: true }` permits an artifact. */
export type Policy<Read = ReadArtifact, Context = RunContext> = (
  read: Read,
  context: Context,
) => Ruling | Promise<Ruling>;

export async function checkMeaning(
  read: ReadArtifact,
  context: RunContext,
  checks: readonly SemanticCheck[],
  citations: readonly Citation[],
): Promise<ArtifactRefusal | undefined> {
  try {
    const evidence = await checkEvidence(citations, read.artifact.evidence, context);
    let issues = evidence.payload;
    for (const check of checks) {
      const found = await check(read, context);
      // A check that answers `false`, or forgets to answer, has not passed anything.
      if (!Array.isArray(found) || !found.every(isIssue)) {
        return refusalFor("check_failed", "A check must return a list of { path, code, message }.");
      }
      issues = issues.concat(found);
    }
    if (issues.length > 0) return refusal("semantic_issues", issues);
    return evidence.envelope.length > 0 ? refusal("invalid_envelope", evidence.envelope) : undefined;
  } catch (error) {
    return { ...refusalFor("check_failed", "A check threw."), cause: error };
  }
}

export async function authorize(
  read: ReadArtifact,
  context: RunContext,
  policy: Policy,
): Promise<ArtifactRefusal | undefined> {
  try {
    const ruling = await policy(read, context);
    const { allow, reason } = typeof ruling === "object" && ruling !== null ? ruling : { allow: ruling };
    return allow === true ? undefined : refusalFor("policy_denied", reason ?? "The policy does not allow this.");
  } catch (error) {
    return { ...refusalFor("policy_failed", "The policy threw."), cause: error };
  }
}

function isIssue(issue: Partial<Issue> | undefined): boolean {
  return typeof issue?.path === "string" && typeof issue.code === "string" && typeof issue.message === "string";
}
