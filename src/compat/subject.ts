import type { SchemaNode } from "../schema/node.js";
import type { AlignedPlace, SharedDefinitions } from "./align/align.js";
import type { NamedComparison } from "./change.js";
import type { PairFinding, SemanticFinding } from "./finding.js";
import type { CompiledEvidence } from "./inclusion-check.js";

/** Two versions of one schema. Where only one side has it, a stand-in that the solver can judge takes the other's place. */
export interface Subject extends Pick<NamedComparison, "name" | "kind" | "presence"> {
  readonly old: SchemaNode;
  readonly next: SchemaNode;
  /** Its name in a bundle. */
  readonly definition?: string;
  /** Goes into its fingerprints. */
  readonly scope: string;
  readonly evidence?: readonly CompiledEvidence[];
  /** What semantic rules find about the whole definition, tool or task. */
  readonly findings?: readonly SemanticFinding[];
  /** A semantic rule for each value, which holds only for this kind of subject. */
  readonly findingsAt?: (place: AlignedPlace) => PairFinding[];
  /** Whether something around the schema changed, such as a tool's description. */
  readonly isEdited?: boolean;
}

export const OR_MAJOR = "or release a major version.";

export function sharedDefinitions(subjects: readonly Subject[], own: "old" | "next"): SharedDefinitions {
  const shared = new Map<SchemaNode, { name: string; other: SchemaNode }>();
  for (const subject of subjects) {
    const { definition: name, presence } = subject;
    if (name !== undefined && !presence)
      shared.set(subject[own], { name, other: subject[own === "old" ? "next" : "old"] });
  }
  return shared;
}
