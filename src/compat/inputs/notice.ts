import type { SourceLocation } from "../../schema/document.js";
import type { Change, NamedComparison } from "../change.js";
import { byGravity } from "../finding.js";
import { fingerprintOf } from "../fingerprint.js";
import { bumpFor, largestBump } from "../policy.js";
import type { Rule } from "../rules/rule.js";

/** A contract rule's finding about a whole definition, tool or task, which has no path in any document. */
export interface Notice {
  readonly rule: Rule;
  readonly detail?: string;
  readonly message: string;
  readonly fix?: string;
  readonly old?: SourceLocation;
  readonly new?: SourceLocation;
}

export const OR_MAJOR = "or release a major version.";

export function changeOf({ rule, detail = "", ...rest }: Notice, scope: string): Change {
  const fingerprint = fingerprintOf(scope, rule.id, detail);
  return { rule: rule.id, direction: "both", severity: rule.severity, path: "", ...rest, fingerprint };
}

/** The entry for something that only one side has. */
export function oneSided(
  heading: Required<Pick<NamedComparison, "name" | "kind" | "presence">>,
  change: Change,
): NamedComparison {
  const changes = [change];
  return {
    ...heading,
    backward: { verdict: "compatible" },
    forward: { verdict: "compatible" },
    bump: bumpFor({ changes }),
    changes,
  };
}

/** Adds findings about what surrounds a schema. `isEdited` says that something there changed, findings or not. */
export function withChanges(comparison: NamedComparison, more: readonly Change[], isEdited: boolean): NamedComparison {
  const changes = [...comparison.changes, ...more].sort(byGravity);
  const bump = largestBump([comparison.bump, bumpFor({ ...comparison, changes }), isEdited ? "patch" : "none"]);
  return { ...comparison, bump, changes };
}
