import type { Segment } from "../../json/pointer.js";
import type { SchemaNode } from "../../schema/node.js";
import { NO_TYPE } from "../../schema/types.js";
import { conjuncts, keyOf, target } from "../../view/parts.js";
import { extend } from "../structure/trails.js";
import { type Enter, type Plan, planCases, planChildren, planTags } from "./plans.js";
import type { Position, Positions } from "./positions.js";

/** Counted over all scopes. Past it nothing more is assumed, which can only turn `conditional` into `breaking`. */
const MOST_NODES = 200_000;

/**
 * Some subschemas of the writer that hold together at a position. A name is forbidden only in a scope that declares
 * properties, so an object that one branch describes and another leaves free-form stays free in that other.
 */
export interface Scope {
  readonly parts: readonly SchemaNode[];
  readonly position: Position;
  /** Whether a scope around it, on the same object, has seen to the undeclared names. */
  readonly isSettled: boolean;
  /** The shortest. */
  readonly path: string;
  readonly parents: Scope[];
  forbidden?: ReadonlySet<string>;
  /** Between them, they lead to the scopes within and below it. */
  plans: Plan[];
}

/** All scopes of a writer, its root first. There are none where the reader names nothing new. */
export function scopesOf(writer: SchemaNode, root: Position | undefined, positions: Positions): Scope[] {
  const scopes = new Map<string, Scope>();
  const from =
    (parent?: Scope): Enter =>
    (nodes, position, segment?: Segment, isSettled = false) => {
      if (!position || nodes.length === 0) return undefined;
      const parts = conjuncts(nodes.map(target));
      const key = `${position.id} ${isSettled} ${keyOf(parts)}`;
      const path = extend(parent?.path ?? "", segment);
      const scope = scopes.get(key) ?? { parts, position, isSettled, path, parents: [], plans: [] };
      scopes.set(key, scope);
      if (parent) scope.parents.push(parent);
      return scope;
    };
  from()([writer], root);

  const seen = new Set<Position>();
  let size = 0;
  for (const scope of scopes.values()) {
    const { parts, position } = scope;
    size +=
      parts.length + (seen.has(position) ? 0 : position.sure.length + position.maybe.length + position.reader.length);
    if (size > MOST_NODES) break;
    seen.add(position);
    const layout = positions.layoutOf(position);
    const enter = from(scope);
    if ("discriminator" in layout) {
      scope.plans = [planTags(parts, layout, enter)];
      continue;
    }
    const isSettled = scope.isSettled || parts.some((part) => part.additionalProperties?.types === NO_TYPE);
    if (!isSettled && parts.some((part) => part.properties?.size)) scope.forbidden = layout.undeclared;
    const within = (node?: SchemaNode) => node && enter([node], position, undefined, isSettled || "forbidden" in scope);
    scope.plans = [...planChildren(parts, layout, enter), ...planCases(scope, within)];
  }
  return [...scopes.values()];
}
