import { gather } from "../../collections/groups.js";
import { oncePer } from "../../collections/once.js";
import { propertyNamesOf, type SchemaNode } from "../../schema/node.js";
import { OBJECT } from "../../schema/types.js";
import { conjuncts, typesOf } from "../../view/parts.js";
import { constantsOf } from "../../view/tags.js";

// A fingerprint knows a place by the way to it in the document, so it does not matter where the subschema is written.

/** Tells a branch or a condition from its siblings, by what is least likely to be edited. */
export const markOf = oncePer((node: SchemaNode): string => {
  const parts = conjuncts([node]);
  const sorted = (names: Iterable<string>): string => [...new Set(names)].sort().join();
  return constantsOf(node) || sorted(gather(parts, (part) => part.required)) || sorted(propertyNamesOf(parts));
});

/** Marks the branches of an old union, where it has several for objects. A nullable object needs no mark. */
export function branchMarks(branches: readonly SchemaNode[]): (branch: SchemaNode) => string | undefined {
  const hasRivals = branches.filter((branch) => typesOf(branch) & OBJECT).length > 1;
  return (branch) => (hasRivals ? markOf(branch) : undefined);
}
