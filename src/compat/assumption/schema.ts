import type { Segment } from "../../json/pointer.js";
import { type Assertions, derive, type Place, type SchemaNode } from "../../schema/node.js";
import { NO_TYPE, OBJECT } from "../../schema/types.js";
import type { Assumption } from "../change.js";
import { append } from "../structure/children.js";
import { extend } from "../structure/trails.js";
import type { Cases } from "./cases.js";
import type { Layout } from "./layout.js";
import type { Position, Positions } from "./positions.js";

/** Counted over all positions. Past it nothing more is assumed, which can only turn `conditional` into `breaking`. */
const MOST_NODES = 200_000;

type Child = Position | undefined;

/** A position's children, each with what it adds to the path, and its assertions given the schema of each. */
interface Plan {
  readonly children: readonly (readonly [Segment | undefined, Child])[];
  readonly undeclared: readonly string[];
  assertions(schemaOf: (child: Child) => SchemaNode | undefined): Assertions;
}

export interface Assumed {
  /** Forbids each position its undeclared names. It is recursive where the positions are. */
  readonly schema: SchemaNode;
  /** All that it forbids, each position under its shortest path. */
  readonly assumptions: Assumption[];
}

/** With `only`, no other name is forbidden. */
export function assume(root: Child, positions: Positions, origin: Place, only?: ReadonlySet<string>): Assumed {
  const anything = derive(origin);
  const paths = new Map(root ? [[root, ""]] : []);
  const plans = new Map<Child, Plan>();
  const parents = new Map<Child, Position[]>();
  const relevant = new Set<Child>();
  const assumptions = new Map<string, Assumption>();
  let size = 0;
  for (const [position, path] of paths) {
    size += position.sure.length + position.maybe.length + position.reader.length;
    if (size > MOST_NODES) break;
    const layout = positions.layoutOf(position);
    const plan = "discriminator" in layout ? planCases(layout, anything) : planChildren(layout, anything, only);
    plans.set(position, plan);
    for (const property of plan.undeclared) {
      relevant.add(position);
      assumptions.set(extend(path, property), { path, property });
    }
    for (const [segment, child] of plan.children) {
      if (!child) continue;
      append(parents, child, position);
      if (!paths.has(child)) paths.set(child, extend(path, segment));
    }
  }
  // A position with no forbidden name at or below it gets no node, so the solver's cache still applies there.
  for (const position of relevant) for (const parent of parents.get(position) ?? []) relevant.add(parent);
  const nodes = new Map([...relevant].map((position) => [position, derive(origin)]));
  const schemaOf = (child: Child): SchemaNode | undefined => nodes.get(child);
  for (const [position, node] of nodes) Object.assign(node, plans.get(position)?.assertions(schemaOf));
  return { schema: nodes.get(root) ?? anything, assumptions: [...assumptions.values()] };
}

function planChildren(layout: Layout, anything: SchemaNode, only?: ReadonlySet<string>): Plan {
  const undeclared = [...layout.undeclared].filter((name) => only?.has(name) ?? true);
  const members = [...layout.names].map((name) => [name, layout.member(name)] as const);
  const patterns = [...layout.patterns].map(([pattern, below]) => [pattern, below()] as const);
  const otherMembers = layout.otherMembers();
  const items = Array.from({ length: layout.prefixLength + 1 }, (_, index) => layout.item(index));
  return {
    undeclared,
    children: [
      ...members,
      ...[...patterns.map(([, child]) => child), otherMembers].map((child) => ["*", child] as const),
      ...items.map((child, index) => [index < layout.prefixLength ? index : "*", child] as const),
    ],
    assertions(schemaOf) {
      const additionalProperties = schemaOf(otherMembers);
      const mapOf = (entries: typeof members): Map<string, SchemaNode> =>
        new Map(
          entries
            .filter(([, child]) => additionalProperties ?? schemaOf(child))
            .map(([key, child]) => [key, schemaOf(child) ?? anything]),
        );
      const properties = mapOf(members);
      const nothing = derive(anything, { types: NO_TYPE });
      for (const name of undeclared) properties.set(name, nothing);
      return {
        properties,
        patternProperties: patterns.length > 0 ? mapOf(patterns) : undefined,
        additionalProperties,
        prefixItems: items.length > 1 ? items.slice(0, -1).map((child) => schemaOf(child) ?? anything) : undefined,
        items: schemaOf(items.at(-1)),
      };
    },
  };
}

function planCases({ discriminator, tagged, otherwise }: Cases, anything: SchemaNode): Plan {
  const cases = [...tagged.values()];
  const hasTag = (some: typeof cases, ref?: SchemaNode): SchemaNode => {
    const tag = derive(anything, { values: some.map(({ value }) => value) });
    return derive(anything, {
      types: OBJECT,
      required: [discriminator],
      properties: new Map([[discriminator, tag]]),
      ref,
    });
  };
  return {
    undeclared: [],
    children: [...cases.map(({ position }) => position), otherwise].map((child) => [undefined, child]),
    assertions(schemaOf) {
      const free = cases.filter(({ position }) => !schemaOf(position));
      const restricted = cases.filter(({ position }) => schemaOf(position));
      const anyOf = [hasTag(free), ...restricted.map((each) => hasTag([each], schemaOf(each.position)))];
      return { if: hasTag(cases), ifTrue: derive(anything, { anyOf }), ifFalse: schemaOf(otherwise) };
    },
  };
}
