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
    return !old.ref && isLeaf(old) ? hasSameText(old, next) : !this.differences.between(old, next).isChanged;
  }
}

/** Walks two subschemas with the same text in step, as far as their references. */
function eachReference(a: SchemaNode | undefined, b: SchemaNode | undefined, use: Use<SchemaNode>): void {
  if (!a?.source || !b) return;
  if (a.ref && b.ref) use(a.ref, b.ref);
  if (isLeaf(a)) return;
  eachChildPair(a, b, (x, y, field) => void (field === "ref" || eachReference(x, y, use)));
  if (a.unevaluated) for (const field of RESTS) if (!a[field]) eachReference(restOf(a, field), restOf(b, field), use);
}

/** Most subschemas have no others written in them, which their text tells faster than a look at each field. */
function isLeaf({ source }: SchemaNode): boolean {
  for (const keyword in source) {
    const held = source[keyword];
    if (typeof held === "object" && !(Array.isArray(held) && typeof held[0] === "string")) return false;
  }
  return true;
}
