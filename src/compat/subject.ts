import type { SchemaNode } from "../schema/node.js";
import type { Change, NamedComparison } from "./change.js";
import type { Exhibit } from "./inquiry.js";
import type { Rule } from "./rules/rule.js";

/** Two versions of one schema. Where only one side has it, a stand-in that the solver can judge takes the other's place. */
export interface Subject extends Pick<NamedComparison, "name" | "kind" | "presence"> {
  readonly old: SchemaNode;
  readonly next: SchemaNode;
  /** Its name in a bundle. */
  readonly definition?: string;
  /** Goes into its fingerprints. */
  readonly scope: string;
  readonly exhibits?: readonly Exhibit[];
  readonly notices?: readonly Notice[];
  /** Whether something around the schema changed, such as a tool's description. */
  readonly isEdited?: boolean;
}

/** A contract rule's finding about a whole definition, tool or task, which has no path in any document. */
export interface Notice extends Pick<Change, "message" | "fix" | "old" | "new"> {
  readonly rule: Rule;
  /** Tells it from others of the same rule, in the fingerprint. */
  readonly detail?: string;
}

export const OR_MAJOR = "or release a major version.";

/** For each definition of a bundle that both versions have: its name, and its other version. Empty for a root schema. */
export type SharedDefinitions = ReadonlyMap<SchemaNode, { readonly name: string; readonly other: SchemaNode }>;

export function sharedDefinitions(subjects: readonly Subject[], own: "old" | "next"): SharedDefinitions {
  const shared = new Map<SchemaNode, { name: string; other: SchemaNode }>();
  for (const subject of subjects) {
    const { definition: name, presence } = subject;
    if (name !== undefined && !presence)
      shared.set(subject[own], { name, other: subject[own === "old" ? "next" : "old"] });
  }
  return shared;
}
