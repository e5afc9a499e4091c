import type { SchemaDocument } from "./document.js";
import { derive, type SchemaNode } from "./node.js";
import type { SchemaOptions } from "./options.js";
import { SchemaSet } from "./schema-set.js";
import { Twins } from "./twins.js";

/**
 * Compiles two versions of a schema for the solver. A property or an item that has not changed is one stand-in in both,
 * and is compiled only if the solver has to look into it.
 */
export function compileVersions(
  before: SchemaDocument,
  after: SchemaDocument,
  options: SchemaOptions,
): [old: SchemaNode, next: SchemaNode] {
  const setFor = (document: SchemaDocument): SchemaSet => {
    const set: SchemaSet = new SchemaSet({
      ...options,
      deferred: {
        document,
        has: (value) => twins.areAllUnchanged || twins.unchanged.has(value),
        standIn(target) {
          const twin = twins.unchanged.get(target.value) ?? { standIn: undefined };
          if (twin.standIn === undefined) {
            let node: SchemaNode | undefined;
            twin.standIn = derive(target.place);
            twin.standIn.open = () => (node ??= set.compileTarget(target));
          }
          return twin.standIn;
        },
      },
    });
    return set;
  };
  const [first, second] = [setFor(before), setFor(after)];
  const twins: Twins = new Twins(first.rootOf(before), second.rootOf(after));
  const old = first.compile(before);
  return [old, twins.areAllUnchanged ? old : second.compile(after)];
}
