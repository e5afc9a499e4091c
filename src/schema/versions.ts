import type { Segment } from "../json/pointer.js";
import type { Deferred } from "./compiler.js";
import type { SchemaDocument } from "./document.js";
import { derive, nextNodeId, opened, type Place, type SchemaNode } from "./node.js";
import type { SchemaOptions } from "./options.js";
import type { Resource } from "./resource.js";
import { SchemaSet } from "./schema-set.js";
import { Twins } from "./twins.js";

/** A node with no fields, for a subschema that `set` compiles on demand. It is small, since there may be very many. */
class StandIn implements Place {
  readonly id = nextNodeId();
  readonly document: SchemaDocument;
  #node: SchemaNode | undefined;

  constructor(
    private readonly set: SchemaSet,
    private readonly value: unknown,
    private readonly resource: Resource,
    readonly parent: Place | undefined,
    readonly keyword: string | undefined,
    readonly member: Segment | undefined,
  ) {
    this.document = resource.place.document;
  }

  open(): SchemaNode {
    this.#node ??= this.set.compileTarget({ value: this.value, place: this, resource: this.resource });
    return this.#node;
  }
}
Object.setPrototypeOf(StandIn.prototype, derive({} as Place));

function standIn(set: SchemaSet, value: unknown, resource: Resource, { parent, keyword, member }: Place): SchemaNode {
  return new StandIn(set, value, resource, parent, keyword, member) as Place as SchemaNode;
}

/** An unchanged part refers only to others, so a set of their own can take all that it meets for valid. */
function setOfUnchanged({ formats }: SchemaOptions): SchemaSet {
  const nodeFor: Deferred["nodeFor"] = (value, resource, place, isNested) =>
    isNested ? standIn(set, value, resource, place) : undefined;
  const set: SchemaSet = new SchemaSet({ formats }, { unchecked: () => [], nodeFor });
  return set;
}

/**
 * Compiles two versions of a schema for the solver. A part that has not changed is one node in both. If it describes a
 * property or an item, that node is a stand-in, which is compiled only if the solver has to look into it.
 */
export function compileVersions(
  before: SchemaDocument,
  after: SchemaDocument,
  options: SchemaOptions,
): [old: SchemaNode, next: SchemaNode, metUnread: boolean, size: number] {
  const shared = setOfUnchanged(options);
  const deferred: Deferred = {
    unchecked: ({ document, parent }) =>
      !parent && (document === before || document === after) ? twins.unchecked : undefined,
    nodeFor(value, resource, place, isNested) {
      const twin = resource === old || resource === next ? twins.unchanged.get(value) : undefined;
      if (twin === undefined) return undefined;
      twin.standIn ??= standIn(shared, value, resource, place);
      return isNested ? twin.standIn : opened(twin.standIn);
    },
  };
  const first = new SchemaSet(options, deferred);
  const second = new SchemaSet(options, deferred);
  const old = first.rootOf(before);
  const next = second.rootOf(after);
  const twins = new Twins(old, next);
  if (!twins.areAllUnchanged)
    return [first.compileTarget(old), second.compileTarget(next), first.metUnread || second.metUnread, twins.size];
  const root = shared.compileTarget(old);
  return [root, root, false, twins.size];
}
