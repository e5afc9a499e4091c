import type { SchemaNode } from "../../schema/node.js";
import type { Finding } from "../finding.js";
import type { Rule } from "../rules/rule.js";

/** What the two versions say of one value. The lists are flattened by `conjuncts`. */
export interface Versions {
  readonly old: readonly SchemaNode[];
  readonly next: readonly SchemaNode[];
  /** `next`, followed by all its branches and conditions. */
  readonly anywhere: readonly SchemaNode[];
  readonly around: readonly SchemaNode[];
}

/** A contract rule's finding, before it is placed in a document. */
export interface Note extends Pick<Finding["change"], "message" | "fix" | "old" | "new" | "rename"> {
  readonly rule: Rule;
  /** In place of the rule's own. */
  readonly severity?: Rule["severity"];
  /** The old node that it is about. */
  readonly owner: SchemaNode;
  readonly detail: string;
  readonly field?: Finding["field"];
}
