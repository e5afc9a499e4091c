import type { Deferred } from "./compiler.js";
import type { SchemaDocument } from "./document.js";
import { opened, type SchemaNode, standIn } from "./node.js";
import type { SchemaOptions } from "./options.js";
import type { Target } from "./resource.js";
import { SchemaSet } from "./schema-set.js";
import { type Twin, Twins } from "./twins.js";

/**
 * Compiles two versions of a schema for the solver. A part that has not changed is one node in both. If it describes a
 * property or an item, that node is a stand-in, which is compiled only if the solver has to look into it.
 */
export function compileVersions(
  before: SchemaDocument,
  after: SchemaDocument,
  options: SchemaOptions,
): [old: SchemaNode, next: SchemaNode, metUnread: boolean] {
  // An unchanged part refers only to others, so a set of their own can take all that it meets for valid.
  const shared = new SchemaSet(
    { formats: options.formats },
    {
      has: () => true,
      nodeFor: (target, isNested) => (isNested ? standInFor(target) : undefined),
    },
  );
  function standInFor(target: Target): SchemaNode {
    let node: SchemaNode | undefined;
    return standIn(target.place, () => (node ??= shared.compileTarget(target)));
  }
  const deferred: Deferred = {
    has: (value, resource) => (resource === old || resource === next) && twins.unchanged.has(value),
    nodeFor(target, isNested) {
      const twin = twins.unchanged.get(target.value) as Twin;
      twin.standIn ??= standInFor(target);
      return isNested ? twin.standIn : opened(twin.standIn);
    },
  };
  const [first, second] = [new SchemaSet(options, deferred), new SchemaSet(options, deferred)];
  const [old, next] = [first.rootOf(before), second.rootOf(after)];
  const twins = new Twins(old, next);
  if (!twins.areAllUnchanged)
    return [first.compileTarget(old), second.compileTarget(next), first.metUnread || second.metUnread];
  const root = shared.compileTarget(old);
  return [root, root, false];
}
