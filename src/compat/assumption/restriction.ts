import { matchesPattern } from "../../automata/index.js";
import { jsonKey } from "../../json/equal.js";
import { appendPointer, type Segment } from "../../json/pointer.js";
import { getOwn, isJsonObject, type JsonValue } from "../../json/value.js";
import { type Assertions, derive, type SchemaNode } from "../../schema/node.js";
import { NO_TYPE, OBJECT } from "../../schema/types.js";
import type { Assumption } from "../change.js";
import { append } from "../structure/children.js";
import type { Cases } from "./cases.js";
import type { Layout, Position, Positions } from "./positions.js";

/** Past this many positions nothing more is assumed, which can only turn `conditional` into `breaking`. */
const MOST_POSITIONS = 50_000;

/**
 * The assumption that writers send no property that they never declared. It is a schema of its own, to be met
 * *beside* the writer's: editing the writer instead would, under `not`, `if` or `oneOf`, let new documents in.
 */
export class Restriction {
  private readonly root: Position | undefined;
  private built: SchemaNode | undefined;

  constructor(
    private readonly positions: Positions,
    private readonly writer: SchemaNode,
    reader: SchemaNode,
  ) {
    this.root = positions.at([writer], [], [reader]);
  }

  /** Where a document goes against the assumption. This visits only the positions that the document has. */
  violations(document: JsonValue): Assumption[] {
    const found: Assumption[] = [];
    const visit = (position: Position | undefined, value: JsonValue, path: string): void => {
      if (!position || typeof value !== "object" || value === null) return;
      const layout = this.positions.layoutOf(position);
      const below = (child: Position | undefined, member: JsonValue, segment: Segment): void =>
        visit(child, member, appendPointer(path, segment));
      if ("discriminator" in layout) {
        const tag = isJsonObject(value) ? getOwn(value, layout.discriminator) : undefined;
        visit((tag !== undefined && layout.tagged.get(jsonKey(tag))?.position) || layout.otherwise, value, path);
      } else if (Array.isArray(value)) {
        for (const [index, item] of value.entries()) {
          if (index < layout.prefix.length) below(layout.prefix[index], item, index);
          else below(layout.otherItems, item, "*");
        }
      } else {
        for (const [name, member] of Object.entries(value)) {
          if (layout.undeclared.has(name)) found.push({ path, property: name });
          const matching = [...layout.patterns].filter(([pattern]) => matchesPattern(pattern, name));
          for (const [, child] of matching) below(child, member, "*");
          if (layout.properties.has(name)) below(layout.properties.get(name), member, name);
          else if (matching.length === 0) below(layout.otherMembers, member, "*");
        }
      }
    };
    visit(this.root, document, "");
    return found;
  }

  get schema(): SchemaNode {
    this.built ??= this.build();
    return this.built;
  }

  private build(): SchemaNode {
    const anything = derive(this.writer);
    const nodes = new Map([...this.relevantPositions()].map((position) => [position, derive(this.writer)]));
    const nodeOf = (position: Position | undefined): SchemaNode => (position && nodes.get(position)) ?? anything;
    for (const [position, node] of nodes) {
      const layout = this.positions.layoutOf(position);
      Object.assign(
        node,
        "discriminator" in layout ? byCase(layout, nodeOf, anything) : byMember(layout, nodeOf, anything),
      );
    }
    return nodeOf(this.root);
  }

  /** The positions at or below which some name is forbidden. */
  private relevantPositions(): Set<Position> {
    const seen = new Set(this.root ? [this.root] : []);
    const parents = new Map<Position, Position[]>();
    const relevant = new Set<Position>();
    for (const position of seen) {
      const layout = this.positions.layoutOf(position);
      if ("undeclared" in layout && layout.undeclared.size > 0) relevant.add(position);
      for (const child of childrenOf(layout)) {
        if (!child) continue;
        append(parents, child, position);
        if (seen.size < MOST_POSITIONS) seen.add(child);
      }
    }
    for (const position of relevant) for (const parent of parents.get(position) ?? []) relevant.add(parent);
    return relevant;
  }
}

type NodeOf = (position: Position | undefined) => SchemaNode;

function childrenOf(layout: Cases<Position> | Layout): (Position | undefined)[] {
  if ("discriminator" in layout)
    return [...[...layout.tagged.values()].map((entry) => entry.position), layout.otherwise];
  const { properties, patterns, otherMembers, prefix, otherItems } = layout;
  return [...properties.values(), ...patterns.values(), otherMembers, ...prefix, otherItems];
}

function byMember(layout: Layout, nodeOf: NodeOf, anything: SchemaNode): Assertions {
  const optional = (position: Position | undefined) => (nodeOf(position) === anything ? undefined : nodeOf(position));
  const additionalProperties = optional(layout.otherMembers);
  const schemas = (positions: Layout["properties"]) =>
    new Map(
      [...positions]
        .filter(([, child]) => additionalProperties ?? optional(child))
        .map(([key, child]) => [key, nodeOf(child)]),
    );
  const properties = schemas(layout.properties);
  const nothing = derive(anything, { types: NO_TYPE });
  for (const name of layout.undeclared) properties.set(name, nothing);
  return {
    properties,
    patternProperties: layout.patterns.size > 0 ? schemas(layout.patterns) : undefined,
    additionalProperties,
    prefixItems: layout.prefix.length > 0 ? layout.prefix.map(nodeOf) : undefined,
    items: optional(layout.otherItems),
  };
}

function byCase(
  { discriminator, tagged, otherwise }: Cases<Position>,
  nodeOf: NodeOf,
  anything: SchemaNode,
): Assertions {
  const hasTag = (values: Assertions["values"]): Assertions => ({
    types: OBJECT,
    required: [discriminator],
    properties: new Map([[discriminator, derive(anything, { values })]]),
  });
  const cases = [...tagged.values()];
  const restricted = cases.filter(({ position }) => nodeOf(position) !== anything);
  const free = cases.filter(({ position }) => nodeOf(position) === anything).map(({ value }) => value);
  return {
    if: derive(anything, hasTag(cases.map(({ value }) => value))),
    ifTrue: derive(anything, {
      anyOf: [
        derive(anything, hasTag(free)),
        ...restricted.map(({ value, position }) => derive(anything, { ...hasTag([value]), ref: nodeOf(position) })),
      ],
    }),
    ifFalse: nodeOf(otherwise),
  };
}
