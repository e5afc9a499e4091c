import { gather } from "../../collections/groups.js";
import { applicable, type SchemaNode } from "../../schema/node.js";
import { ARRAY, NO_TYPE, OBJECT, type TypeSet } from "../../schema/types.js";
import { covers, longestPrefix, patternsOf } from "../../view/children.js";
import { acceptsAll, isClosed, typesOf } from "../../view/parts.js";
import { type ChildStep, itemStep, memberStep, otherItemsStep, otherMembersStep, patternStep } from "../align/steps.js";
import { closedObject } from "../rules/closed.js";
import { undeclaredByReader, undeclaredByWriter } from "../rules/fields.js";
import { noFurtherItems } from "../rules/length.js";
import type { Naming, Obligation } from "../rules/obligation.js";
import { constrainedValue, forbiddenValue } from "../rules/value.js";
import type { Splitting } from "./subgoal.js";

/** What a reader's node asks of some members or items. */
interface Child extends Pick<Obligation, "field" | "member"> {
  readonly step: ChildStep;
  readonly schema: SchemaNode;
  /** For a step to `*`, the names or indexes that it covers. */
  readonly range?: string;
  /** Better words for where the reader forbids the child, and for where the writer says nothing of it. */
  readonly ifForbidden?: () => Naming | undefined;
  readonly ifFree?: () => Naming | undefined;
}

/** Splits what a node asks of an object's members and an array's items. */
export function splitChildren(reader: SchemaNode, writer: Splitting): void {
  const types = typesOf(reader) & typesOf(...writer.parts);
  if (types & OBJECT) for (const child of members(reader, writer)) splitChild(child, reader, writer);
  if (types & ARRAY) for (const child of items(reader, writer)) splitChild(child, reader, writer);
}

/** Where the reader forbids the child, or the writer says nothing of it, one finding says all there is to say. */
function splitChild(
  { step, schema, field, member, range, ifForbidden, ifFree }: Child,
  reader: SchemaNode,
  writer: Splitting,
): void {
  if (acceptsAll(schema)) return;
  const written = writer.project(step);
  if (typesOf(...written) === NO_TYPE) return;
  const isFree = written.every(acceptsAll);
  const extent = (): string => (range === undefined || range === usualRange(writer.parts, isFree, naming) ? "" : range);
  let naming: Naming | undefined;
  if (typesOf(schema) === NO_TYPE) naming = ifForbidden?.() ?? forbiddenValue();
  else if (isFree) naming = ifFree?.() ?? constrainedValue(schema);
  else {
    writer.descend(range === undefined ? step : { extent, ...step }, written, schema);
    return;
  }
  const { extent: own } = naming;
  const obligation = {
    segment: step.segment,
    field,
    member,
    schema: step.demand(schema),
    culprit: written[0],
    ...naming,
  };
  obligation.extent = () => (own?.() ?? "") + extent();
  writer.oblige(reader, obligation);
}

function members(reader: SchemaNode, writer: Splitting): Child[] {
  const { parts, solver } = writer;
  const children: Child[] = [];
  reader.properties?.forEach((schema, name) => {
    const isMet = (part: SchemaNode): boolean => {
      const written = part.properties?.get(name);
      return written !== undefined && solver.same(written, schema);
    };
    if (parts.some(isMet)) return;
    const isNamed = (): boolean => writer.writerNames().has(name);
    const extent = (): string => (isClosed(parts) ? "" : "forbidden");
    children.push({
      step: memberStep(name),
      schema,
      field: "properties",
      member: name,
      ifForbidden: () => (isNamed() ? { extent, ...undeclaredByReader(name) } : undefined),
      ifFree: () => (isNamed() ? undefined : undeclaredByWriter(name, schema)),
    });
  });
  for (const [pattern, schema] of reader.patternProperties ?? []) {
    children.push({
      step: patternStep(pattern),
      schema,
      field: "patternProperties",
      member: pattern,
      range: `pattern ${pattern}`,
    });
  }
  const schema = reader.additionalProperties;
  if (!schema || acceptsAll(schema)) return children;
  const field = "additionalProperties";
  const unnamed = [...writer.writerNames()].filter((name) => !covers(reader, name));
  for (const name of unnamed)
    children.push({ step: memberStep(name), schema, field, ifForbidden: () => undeclaredByReader(name) });
  const step = otherMembersStep(reader, unnamed);
  const added = [...(reader.properties?.keys() ?? [])].filter((name) => !writer.writerNames().has(name));
  children.push({
    step,
    schema,
    field,
    range: restRange([reader], added),
    ifForbidden: () => closedObject(reader, parts),
  });
  return children;
}

function items(reader: SchemaNode, writer: Splitting): Child[] {
  const { prefixItems = [], items: schema } = reader;
  const children = prefixItems.map(
    (item, index): Child => ({ step: itemStep(index), schema: item, field: "prefixItems", member: index }),
  );
  if (!schema) return children;
  if (typesOf(schema) === NO_TYPE) {
    writer.oblige(reader, noFurtherItems(reader));
    return children;
  }
  const start = Math.max(prefixItems.length, longestPrefix(applicable(writer.parts)));
  for (let index = prefixItems.length; index < start; index++)
    children.push({ step: itemStep(index), schema, field: "items" });
  children.push({ step: otherItemsStep(start), range: `items ${start}`, schema, field: "items" });
  return children;
}

function restRange(nodes: readonly SchemaNode[], added: readonly string[] = []): string {
  return JSON.stringify([patternsOf(nodes).sort(), added.toSorted()]);
}

/** The one range that `*` stands for in a fingerprint with no extent: the writer's first that is free, or that is not. */
function usualRange(parts: readonly SchemaNode[], isFree: boolean, naming: Naming | undefined): string | undefined {
  const nodes = applicable(parts);
  const types = typesOf(...parts);
  // A finding about the object itself has no `*`.
  if (naming && "segment" in naming) return restRange(nodes);
  const ranges: [string, TypeSet, (node: SchemaNode) => SchemaNode | undefined][] = [
    [restRange(nodes), OBJECT, (node) => node.additionalProperties],
    ...patternsOf(nodes)
      .sort()
      .map((pattern): (typeof ranges)[number] => [
        `pattern ${pattern}`,
        OBJECT,
        (node) => node.patternProperties?.get(pattern),
      ]),
    [`items ${longestPrefix(nodes)}`, ARRAY, (node) => node.items],
  ];
  return ranges.find(([, type, select]) => {
    const schemas = gather(nodes, (node) => select(node));
    return (
      types & type && (isFree ? schemas.every(acceptsAll) : schemas.some((each) => typesOf(each) && !acceptsAll(each)))
    );
  })?.[0];
}
