import { append, gather } from "../../collections/groups.js";
import { oncePer, remembered } from "../../collections/once.js";
import { jsonKey } from "../../json/equal.js";
import type { ExactValue } from "../../json/value.js";
import { applicable, type SchemaNode } from "../../schema/node.js";
import { conjuncts, listedValues } from "../../view/parts.js";
import { discriminate, discriminatorName, tagsOf } from "../../view/tags.js";
import { objectsOf, type Union, unionsOf } from "../../view/unions.js";

// A *switch* is a union or a condition in which an object's tag, the value of one property, decides what applies.

/** A branch or a consequence that a tag selects. */
export interface Selection {
  readonly node: SchemaNode;
  /** What tells it from the others: the branch itself, or the condition that it needs. A lone branch has none. */
  readonly sign: SchemaNode | undefined;
}

/** The property that the unions or, failing those, most of the conditions among some nodes switch on. */
export function switchName(parts: readonly SchemaNode[], isFree: (name: string) => boolean): string | undefined {
  for (const union of unionsOf(parts)) {
    const name = discriminatorName(objectsOf(union));
    if (name !== undefined && isFree(name) && isSwitch(union, name)) return name;
  }
  const uses = new Map<string, SchemaNode[]>();
  for (const part of parts) {
    if (!part.if) continue;
    const name = testedName(part.if);
    const readsValue = applicable([part.if]).some(({ properties }) => properties?.size);
    if (name !== undefined && readsValue && isFree(name)) append(uses, name, part);
  }
  return [...uses.keys()].sort().sort((a, b) => (uses.get(b)?.length ?? 0) - (uses.get(a)?.length ?? 0))[0];
}

/** The one property whose presence or listed values a condition looks at, where it looks at nothing else. */
export function testedName(test: SchemaNode): string | undefined {
  const names = new Set<string>();
  for (const node of applicable([test])) {
    const rest = node.patternProperties ?? node.additionalProperties ?? node.propertyNames;
    const dependencies = node.dependentRequired ?? node.dependentSchemas;
    if ((rest ?? dependencies ?? node.values ?? node.minProperties ?? node.maxProperties) !== undefined) return;
    for (const name of node.required ?? []) names.add(name);
    for (const [name, schema] of node.properties ?? []) {
      names.add(name);
      if (!applicable([schema]).some(({ values }) => values)) return;
    }
  }
  return names.size === 1 ? [...names][0] : undefined;
}

export function isSwitch(union: Pick<Union, "branches">, name: string): boolean {
  return branchesByTag(union, name) !== undefined;
}

type Lookup = (key: string) => Selection | undefined;
const lookupsOf = oncePer((_branches: readonly SchemaNode[]) => new Map<string, Lookup | undefined>());

/** Looks up the only branch for objects with a tag, where no tag has two. */
function branchesByTag(union: Pick<Union, "branches">, name: string): Lookup | undefined {
  const lookups = lookupsOf(union.branches);
  return remembered(lookups, name, () => lookupIn(objectsOf(union), name));
}

function lookupIn(objects: readonly SchemaNode[], name: string): Lookup | undefined {
  const [node, rival] = objects;
  if (!rival) return node && (() => ({ node, sign: undefined }));
  const { tagged, untagged } = discriminate(objects, name);
  if (untagged.length > 0 || [...tagged.values()].some((group) => new Set(group).size > 1)) return undefined;
  return (key) => tagged.get(key)?.map((node) => ({ node, sign: node }))[0];
}

/** Indexes a list of tags once, since a base that every branch extends may list them all. */
const keysOf = oncePer((values: readonly ExactValue[]): ReadonlySet<string> => new Set(values.map(jsonKey)));

/** The switches on one name among some nodes that hold together, indexed by tag. */
export class Switches {
  /** The tags that each node allows, where it lists them. */
  private readonly limits: (readonly ExactValue[])[];
  private readonly unions: Lookup[];
  private readonly conditionsByTag = new Map<string, SchemaNode[]>();
  private readonly otherConditions: SchemaNode[] = [];
  private readonly nested = new Map<SchemaNode, Switches>();

  constructor(
    parts: readonly SchemaNode[],
    private readonly name: string,
    private readonly accepts: (node: SchemaNode, value: ExactValue) => boolean,
  ) {
    const listed = gather(parts, ({ properties }) => properties?.get(name));
    this.limits = listed.map((schema) => listedValues([schema])).filter((values) => values !== undefined);
    this.unions = gather(unionsOf(parts), (union) => branchesByTag(union, name));
    for (const part of parts) {
      if (!part.if || testedName(part.if) !== name) continue;
      const values = part.ifFalse ? undefined : tagsOf(part.if).get(name);
      if (values) for (const value of values) append(this.conditionsByTag, jsonKey(value), part);
      else this.otherConditions.push(part);
    }
  }

  /** All that a tag or the lack of one selects, in nested switches too. `undefined` where it is not allowed. */
  select(tag: ExactValue | undefined): Selection[] | undefined {
    const key = tag === undefined ? "" : jsonKey(tag);
    if (tag !== undefined && this.limits.some((limit) => !keysOf(limit).has(key))) return undefined;
    const choices = this.unions.map((branchFor) => branchFor(key));
    for (const { if: test, ifTrue, ifFalse } of [...(this.conditionsByTag.get(key) ?? []), ...this.otherConditions]) {
      const holds = this.accepts(test as SchemaNode, tag === undefined ? {} : { [this.name]: tag });
      const node = holds ? ifTrue : ifFalse;
      if (node) choices.push({ node, sign: holds ? test : undefined });
    }
    const selected: Selection[] = [];
    for (const choice of choices) {
      const within = choice && this.within(choice.node).select(tag);
      if (!within) return undefined;
      selected.push(choice, ...within);
    }
    return selected;
  }

  private within(node: SchemaNode): Switches {
    return remembered(this.nested, node, () => new Switches(conjuncts([node]), this.name, this.accepts));
  }
}
