import { eachChildPair, type SchemaNode } from "../../schema/node.js";
import type { Solver } from "../../solver/solver.js";
import { restOf } from "../../view/children.js";
import { hasSameText } from "../../view/parts.js";

interface Twins {
  readonly old: SchemaNode;
  readonly next: SchemaNode;
  isEdited: boolean;
  /** The twins whose references lead to these. */
  readonly users: Twins[];
}

const RESTS = ["items", "additionalProperties"] as const;

/** Tells which subschemas were not edited at all: annotations included, and all that they refer to. */
export class Edits {
  private readonly known = new Map<string, Twins>();

  constructor(private readonly solver: Solver) {}

  isUntouched(old: SchemaNode, next: SchemaNode): boolean {
    if (!this.solver.same(old, next)) return false;
    const pending: Twins[] = [];
    const edited = new Set<Twins>();
    const root = this.twins(old, next, pending);
    for (const twins of pending) {
      if (!hasSameText(twins.old, twins.next)) {
        edited.add(twins);
        continue;
      }
      eachReference(twins.old, twins.next, (from, to) => {
        const used = this.twins(from, to, pending);
        used.users.push(twins);
        if (used.isEdited) edited.add(twins);
      });
    }
    for (const twins of edited) {
      twins.isEdited = true;
      for (const user of twins.users) edited.add(user);
    }
    return !root.isEdited;
  }

  private twins(old: SchemaNode, next: SchemaNode, pending: Twins[]): Twins {
    const key = `${old.id} ${next.id}`;
    let twins = this.known.get(key);
    if (!twins) {
      twins = { old, next, isEdited: false, users: [] };
      this.known.set(key, twins);
      pending.push(twins);
    }
    return twins;
  }
}

/** Walks two subschemas with the same text in step, as far as their references. */
function eachReference(
  a: SchemaNode | undefined,
  b: SchemaNode | undefined,
  visit: (a: SchemaNode, b: SchemaNode) => void,
): void {
  if (!a?.source || !b) return;
  if (a.ref && b.ref) visit(a.ref, b.ref);
  if (!hasChildren(a.source)) return;
  eachChildPair(a, b, (x, y, field) => void (field === "ref" || eachReference(x, y, visit)));
  if (a.unevaluated) for (const field of RESTS) if (!a[field]) eachReference(restOf(a, field), restOf(b, field), visit);
}

/** Most subschemas are leaves, which this tells faster than a look at each field. */
function hasChildren(source: Readonly<Record<string, unknown>>): boolean {
  for (const keyword in source) if (typeof source[keyword] === "object") return true;
  return false;
}
