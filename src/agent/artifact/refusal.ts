import type { Failure, FailureCode } from "../../runtime/result.js";
import type { Issue } from "../../validate/issue.js";
import { MAX_ISSUES } from "../../validate/validator.js";

/** Whose fault each of the reader's own refusals is. Only the input's can be repaired by writing it again. */
const FAULTS = {
  unreadable: "input",
  invalid_envelope: "input",
  semantic_issues: "input",
  check_failed: "contract",
  wrong_run: "policy",
  wrong_tenant: "policy",
  policy_denied: "policy",
  policy_failed: "policy",
  policy_missing: "policy",
} as const;

/** Paths start at the payload, except under `unreadable`, `invalid_envelope`, `wrong_run` and `wrong_tenant`. */
export interface ArtifactRefusal extends Omit<Failure, "code" | "fault"> {
  readonly code: FailureCode | keyof typeof FAULTS;
  readonly fault: Failure["fault"] | "policy";
}

export function refusal(code: keyof typeof FAULTS, issues: readonly Issue[]): ArtifactRefusal {
  return { ok: false, code, fault: FAULTS[code], issues: issues.slice(0, MAX_ISSUES) };
}

/** A refusal with one issue, of the same code. */
export function refusalFor(code: keyof typeof FAULTS, message: string, path = ""): ArtifactRefusal {
  return refusal(code, [{ path, code, message }]);
}
