import { SchemaError } from "./error.js";
import { MAX_DYNAMIC_SCOPES } from "./limits.js";
import { locationOf } from "./node.js";
import type { Resource, Target } from "./resource.js";

/**
 * A dynamic scope, reduced to what a dynamic reference can observe: the outermost binding of each dynamic anchor.
 * A subschema is compiled once for each scope that reaches it, which makes every reference static.
 */
export class DynamicScope {
  readonly #inner = new Map<Resource, DynamicScope>();

  constructor(
    readonly bindings: ReadonlyMap<string, Target> = new Map(),
    private readonly made: { count: number } = { count: 0 },
  ) {}

  enter(resource: Resource): DynamicScope {
    let inner = this.#inner.get(resource);
    if (inner === undefined) {
      const bindings = new Map([...(resource.dynamicAnchors ?? []), ...this.bindings]);
      inner = bindings.size === this.bindings.size ? this : new DynamicScope(bindings, this.made);
      if (inner !== this && ++this.made.count > MAX_DYNAMIC_SCOPES) {
        const reason = `dynamic anchors can be bound in more than ${MAX_DYNAMIC_SCOPES} ways`;
        throw new SchemaError(locationOf(resource.place), reason);
      }
      this.#inner.set(resource, inner);
    }
    return inner;
  }
}
