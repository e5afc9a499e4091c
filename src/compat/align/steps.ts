import type { Segment } from "../../json/pointer.js";
import { derive, type SchemaNode } from "../../schema/node.js";
import { ARRAY, OBJECT, type TypeSet } from "../../schema/types.js";
import { itemSchemas, memberSchemas, patternsOf } from "../../view/children.js";
import { type Tags, tagsOf } from "../../view/tags.js";
import { describeTags } from "../wording.js";

/** Leads from a value to some of its members or items, or into one of its cases. */
export interface Step {
  /** What it adds to the pointer into the document. Absent where it stays on the same value. */
  readonly segment?: Segment | undefined;
  /** The case that it enters: by its tags, in words such as `"kind" is "image"`, and as fingerprints know it. */
  readonly tags?: Tags | undefined;
  readonly label?: string | undefined;
  readonly mark?: string | undefined;
}

/** A step that the solver can follow. */
export interface SchemaStep extends Step {
  /** The schema that asks `inner` of every value that the step leads to. */
  demand(inner: SchemaNode): SchemaNode;
  /** Which values it leads to, where its segment and mark leave that open. See `breaks/extent.ts`. */
  readonly extent?: ((inner: SchemaNode) => string) | undefined;
}

export interface ChildStep extends SchemaStep {
  readonly container: TypeSet;
  /** What one node's own keywords are sure to ask of those values. */
  select(node: SchemaNode): SchemaNode[];
}

export const STAY: SchemaStep = { demand: (inner) => inner };

/** Names the case that a branch or a condition stands for: by all its tags, or by those of one discriminator. */
export function caseOf(node: SchemaNode, discriminator?: string): Step {
  const tags = new Map([...tagsOf(node)].filter(([name]) => name === (discriminator ?? name)));
  return { tags, label: describeTags(tags) };
}

export function caseStep(condition: SchemaNode, words: Omit<SchemaStep, "demand"> = {}): SchemaStep {
  return { demand: (inner) => derive(inner, { if: condition, ifTrue: inner }), ...words };
}

export function memberStep(name: string): ChildStep {
  return {
    segment: name,
    container: OBJECT,
    demand: (inner) => derive(inner, { properties: new Map([[name, inner]]) }),
    select: (node) => memberSchemas(node, name),
  };
}

export function patternStep(pattern: string): ChildStep {
  return {
    segment: "*",
    container: OBJECT,
    demand: (inner) => derive(inner, { patternProperties: new Map([[pattern, inner]]) }),
    select: (node) => [node.patternProperties?.get(pattern)].filter((schema) => schema !== undefined),
  };
}

/** Leads to the members that `reader` leaves to `additionalProperties`, less `unnamed`: those that the writer names. */
export function otherMembersStep(reader: SchemaNode, unnamed: readonly string[]): ChildStep {
  const patterns = patternsOf([reader]);
  return {
    segment: "*",
    container: OBJECT,
    demand(inner) {
      const anything = derive(inner);
      const exempt = (keys: readonly string[]) => new Map(keys.map((key) => [key, anything]));
      const properties = exempt([...(reader.properties?.keys() ?? []), ...unnamed]);
      return derive(inner, { properties, patternProperties: exempt(patterns), additionalProperties: inner });
    },
    select: ({ additionalProperties, patternProperties }) =>
      additionalProperties && [...(patternProperties?.keys() ?? [])].every((pattern) => patterns.includes(pattern))
        ? [additionalProperties]
        : [],
  };
}

export function itemStep(index: number): ChildStep {
  return {
    segment: index,
    container: ARRAY,
    demand: (inner) => derive(inner, { prefixItems: [...Array(index).fill(derive(inner)), inner] }),
    select: (node) => itemSchemas(node, index),
  };
}

/** Leads to the items from `start` on, which must lie past every `prefixItems` of the writer. */
export function otherItemsStep(start: number): ChildStep {
  return {
    segment: "*",
    container: ARRAY,
    demand: (inner) =>
      derive(inner, { prefixItems: start ? Array(start).fill(derive(inner)) : undefined, items: inner }),
    select: (node) => itemSchemas(node, start),
  };
}
