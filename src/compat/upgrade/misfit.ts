import type { Segment } from "../../json/pointer.js";
import { isJsonObject, type JsonValue } from "../../json/value.js";
import type { SchemaNode } from "../../schema/node.js";
import { typeOf } from "../../schema/types.js";
import type { Solver } from "../../solver/solver.js";
import { childSchemas } from "../../view/children.js";
import { conjuncts, typesOf } from "../../view/parts.js";
import { discriminatorName, tagsOf } from "../../view/tags.js";
import { leavesOf, unionsOf } from "../../view/unions.js";

/** One value on the way to where a document fails a schema. */
export interface Stop {
  /** What led here from the stop before. Absent at the root, and on entering a branch of a union. */
  readonly segment?: Segment;
  /** The discriminator and the tag that chose the branch. */
  readonly tag?: readonly [string, string | number | boolean | null];
  /** It rejects `value`. */
  readonly node: SchemaNode;
  readonly value: JsonValue;
}

/** The way to the deepest value that is at fault whichever branch of a union was meant. The root comes first. */
export function wayToMisfit(node: SchemaNode, value: JsonValue, solver: Solver): Stop[] {
  const way: Stop[] = [];
  for (let stop: Stop | undefined = { node, value }; stop !== undefined; stop = nextStop(stop, solver)) way.push(stop);
  return way;
}

/** A member that the last stop requires and its value lacks. */
export function missingName({ node, value }: Stop): string | undefined {
  if (!isJsonObject(value) || !(typesOf(node) & typeOf(value))) return undefined;
  return conjuncts([node])
    .flatMap(({ required = [] }) => required)
    .find((name) => !Object.hasOwn(value, name));
}

function nextStop(stop: Stop, solver: Solver): Stop | undefined {
  const { node, value } = stop;
  if (!(typesOf(node) & typeOf(value)) || missingName(stop) !== undefined) return undefined;
  const parts = conjuncts([node]);
  const children = Array.isArray(value) ? value.entries() : Object.entries(isJsonObject(value) ? value : {});
  for (const [segment, child] of children) {
    const rejecting = childSchemas(parts, segment).find((each) => !solver.accepts(each, child));
    if (rejecting) return { segment, node: rejecting, value: child };
  }
  for (const { branches } of unionsOf(parts)) {
    const entered = branches.some((each) => solver.accepts(each, value)) ? undefined : branchFor(branches, value);
    if (entered) return entered;
  }
  return undefined;
}

/** The one branch that the value can have meant, by its type or by its tag. */
function branchFor(branches: readonly SchemaNode[], value: JsonValue): Stop | undefined {
  if (typeof value !== "object" || value === null) return undefined;
  const ofType = leavesOf(branches).filter((leaf) => typesOf(leaf) & typeOf(value));
  if (ofType.length === 1) return { node: ofType[0] as SchemaNode, value };
  const name = discriminatorName(ofType);
  const tag = name !== undefined && isJsonObject(value) && Object.hasOwn(value, name) ? value[name] : undefined;
  if (name === undefined || tag === undefined || (typeof tag === "object" && tag !== null)) return undefined;
  const [node, rival] = ofType.filter((leaf) => tagsOf(leaf).get(name)?.includes(tag) ?? true);
  return node && !rival ? { tag: [name, tag], node, value } : undefined;
}
