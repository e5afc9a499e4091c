import { type Assertions, derive, type Place, type SchemaNode } from "../../schema/node.js";
import { NO_TYPE, OBJECT } from "../../schema/types.js";
import { append } from "../structure/children.js";
import type { Cases } from "./cases.js";
import type { Layout } from "./layout.js";
import type { Position, Positions } from "./positions.js";

/** Counted over all positions. Past it nothing more is assumed, which can only turn `conditional` into `breaking`. */
const MOST_NODES = 200_000;

type Child = Position | undefined;

/** A position's children, and its assertions given the schema of each, if it has one. */
interface Plan {
  readonly children: readonly Child[];
  assertions(schemaOf: (child: Child) => SchemaNode | undefined): Assertions;
}

/** The schema that forbids each position its undeclared names. It is recursive where the positions are. */
export function restrictionSchema(root: Child, positions: Positions, origin: Place): SchemaNode {
  const anything = derive(origin);
  const seen = new Set(root ? [root] : []);
  const plans = new Map<Child, Plan>();
  const parents = new Map<Child, Position[]>();
  const relevant = new Set<Child>();
  let size = 0;
  for (const position of seen) {
    size += position.sure.length + position.maybe.length + position.reader.length;
    if (size > MOST_NODES) break;
    const layout = positions.layoutOf(position);
    const plan = "discriminator" in layout ? planCases(layout, anything) : planChildren(layout, anything);
    plans.set(position, plan);
    if ("undeclared" in layout && layout.undeclared.size > 0) relevant.add(position);
    for (const child of plan.children) {
      if (!child) continue;
      append(parents, child, position);
      seen.add(child);
    }
  }
  // A position with no forbidden name at or below it gets no node, so the solver's cache still applies there.
  for (const position of relevant) for (const parent of parents.get(position) ?? []) relevant.add(parent);
  const nodes = new Map([...relevant].map((position) => [position, derive(origin)]));
  for (const [position, node] of nodes)
    Object.assign(
      node,
      plans.get(position)?.assertions((child) => nodes.get(child)),
    );
  return nodes.get(root) ?? anything;
}

function planChildren(layout: Layout, anything: SchemaNode): Plan {
  const members = [...layout.names].map((name) => [name, layout.member(name)] as const);
  const patterns = [...layout.patterns].map(([pattern, below]) => [pattern, below()] as const);
  const otherMembers = layout.otherMembers();
  const items = Array.from({ length: layout.prefixLength + 1 }, (_, index) => layout.item(index));
  return {
    children: [...[...members, ...patterns].map(([, child]) => child), otherMembers, ...items],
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
      for (const name of layout.undeclared) properties.set(name, nothing);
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
    children: [...cases.map(({ position }) => position), otherwise],
    assertions(schemaOf) {
      const free = cases.filter(({ position }) => !schemaOf(position));
      const restricted = cases.filter(({ position }) => schemaOf(position));
      const anyOf = [hasTag(free), ...restricted.map((each) => hasTag([each], schemaOf(each.position)))];
      return { if: hasTag(cases), ifTrue: derive(anything, { anyOf }), ifFalse: schemaOf(otherwise) };
    },
  };
}
