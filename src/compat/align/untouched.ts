import { eachChildPair, type SchemaNode } from "../../schema/node.js";
import type { Solver } from "../../solver/solver.js";
import { restOf } from "../../view/children.js";
import { hasSameText } from "../../view/parts.js";
import { Differences, type Use } from "../differences.js";

const RESTS = ["items", "additionalProperties"] as const;

/** Tells which subschemas were not edited at all: annotations included, and all that they refer to. */
export class Edits {
  private readonly differences = new Differences<SchemaNode>(({ old, next }, use) => {
    const isSame = hasSameText(old, next);
    if (isSame) eachReference(old, next, use);
    return isSame;
  });

  constructor(private readonly solver: Solver) {}

  isUntouched(old: SchemaNode, next: SchemaNode): boolean {
    if (!this.solver.same(old, next)) return false;
    return old.isLeaf ? hasSameText(old, next) : !this.differences.between(old, next).isChanged;
  }
}

/** Walks two subschemas with the same text in step, as far as their references. */
function eachReference(a: SchemaNode | undefined, b: SchemaNode | undefined, use: Use<SchemaNode>): void {
  if (!a?.source || a.isLeaf || !b) return;
  if (a.ref && b.ref) use(a.ref, b.ref);
  eachChildPair(a, b, (x, y, field) => void (field === "ref" || eachReference(x, y, use)));
  if (a.unevaluated) for (const field of RESTS) if (!a[field]) eachReference(restOf(a, field), restOf(b, field), use);
}
