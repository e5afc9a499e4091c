import type { SchemaNode } from "../../schema/node.js";
import { ARRAY, NO_TYPE, OBJECT } from "../../schema/types.js";
import { closedObject } from "../rules/closed.js";
import { undeclaredByReader, undeclaredByWriter } from "../rules/fields.js";
import { noFurtherItems } from "../rules/length.js";
import { constrainedValue, forbiddenValue } from "../rules/value.js";
import { covers, longestPrefix } from "../structure/children.js";
import { acceptsAll, applicable, typesOf } from "../structure/parts.js";
import type { Naming, Obligation } from "./obligation.js";
import type { Splitting } from "./site.js";
import { type ChildStep, itemStep, memberStep, otherItemsStep, otherMembersStep, patternStep } from "./steps.js";

type Origin = Pick<Obligation, "field" | "member">;

/** Splits what a node asks of an object's members and an array's items. */
export function splitChildren(reader: SchemaNode, writer: Splitting): void {
  /** Where the reader forbids the child, or the writer says nothing of it, one finding says all there is to say. */
  const child = (
    step: ChildStep,
    schema: SchemaNode,
    origin: Origin,
    forbidden?: () => Naming,
    free?: () => Naming,
  ) => {
    if (acceptsAll(schema)) return;
    const written = writer.project(step);
    if (typesOf(...written) === NO_TYPE) return;
    let words: Naming;
    if (typesOf(schema) === NO_TYPE) words = forbidden?.() ?? forbiddenValue();
    else if (written.every(acceptsAll)) words = free?.() ?? constrainedValue(schema);
    else return writer.descend(step, written, schema);
    writer.oblige(reader, {
      culprit: written[0],
      ...words,
      ...origin,
      schema: step.demand(schema),
      segment: step.segment,
    });
  };
  const types = typesOf(reader, ...writer.parts);

  if (types & OBJECT) {
    for (const [name, schema] of reader.properties ?? []) {
      if (writer.parts.some((part) => isSame(part.properties?.get(name), schema, writer))) continue;
      const declared = writer.writerNames().has(name);
      child(
        memberStep(name),
        schema,
        { field: "properties", member: name },
        declared ? () => undeclaredByReader(name) : undefined,
        declared ? undefined : () => undeclaredByWriter(name),
      );
    }
    for (const [pattern, schema] of reader.patternProperties ?? []) {
      child(patternStep(pattern), schema, { field: "patternProperties", member: pattern });
    }
    const rest = reader.additionalProperties;
    if (rest && !acceptsAll(rest)) {
      const origin: Origin = { field: "additionalProperties" };
      for (const name of writer.writerNames()) {
        if (!covers(reader, name)) child(memberStep(name), rest, origin, () => undeclaredByReader(name));
      }
      const names = new Set([...(reader.properties?.keys() ?? []), ...writer.writerNames()]);
      const step = otherMembersStep(names, [...(reader.patternProperties?.keys() ?? [])]);
      child(step, rest, origin, () => closedObject(reader, writer.parts));
    }
  }

  if (types & ARRAY) {
    const { prefixItems = [], items } = reader;
    prefixItems.forEach((schema, index) => {
      child(itemStep(index), schema, { field: "prefixItems", member: index });
    });
    if (items && typesOf(items) === NO_TYPE) writer.oblige(reader, noFurtherItems(reader));
    else if (items) {
      const start = Math.max(prefixItems.length, longestPrefix(applicable(writer.parts)));
      for (let index = prefixItems.length; index < start; index++) child(itemStep(index), items, { field: "items" });
      child(otherItemsStep(start), items, { field: "items" });
    }
  }
}

function isSame(written: SchemaNode | undefined, read: SchemaNode, { solver }: Splitting): boolean {
  return written !== undefined && solver.same(written, read);
}
