import { oncePer } from "../collections/once.js";
import { derive, type SchemaNode } from "../schema/node.js";
import { NO_TYPE, OBJECT } from "../schema/types.js";

/** A keyword that a value can meet in several ways. Every valid value is accepted by one of the options. */
export interface Choice {
  readonly owner: SchemaNode;
  readonly keyword: "anyOf" | "oneOf" | "if" | "dependentRequired" | "dependentSchemas";
  readonly options: readonly SchemaNode[];
  /** What reports call an option. */
  label(index: number): string;
}

const known = oncePer((node: SchemaNode) => [...unions(node), ...conditional(node), ...dependencies(node)]);

export function choicesOf(node: SchemaNode): readonly Choice[] {
  return (node.anyOf ?? node.oneOf ?? node.if ?? node.dependentRequired ?? node.dependentSchemas) ? known(node) : [];
}

/** Accepts what is no object, and objects without `name`. */
export function lacking(origin: SchemaNode, name: string): SchemaNode {
  return derive(origin, { properties: new Map([[name, derive(origin, { types: NO_TYPE })]]) });
}

function* unions(owner: SchemaNode): Iterable<Choice> {
  for (const keyword of ["anyOf", "oneOf"] as const) {
    const options = owner[keyword];
    if (options) yield { owner, keyword, options, label: (index) => `${keyword} branch ${index + 1}` };
  }
}

function* conditional(owner: SchemaNode): Iterable<Choice> {
  if (owner.if === undefined) return;
  const options = [
    derive(owner, { ref: owner.if, allOf: owner.ifTrue && [owner.ifTrue] }),
    derive(owner, { not: owner.if, allOf: owner.ifFalse && [owner.ifFalse] }),
  ];
  yield { owner, keyword: "if", options, label: (index) => (index === 0 ? "then" : "else") };
}

function* dependencies(owner: SchemaNode): Iterable<Choice> {
  const choice = (keyword: Choice["keyword"], name: string, others: readonly string[], ref?: SchemaNode): Choice => ({
    owner,
    keyword,
    options: [derive(owner, { types: OBJECT, required: [name, ...others], ref }), lacking(owner, name)],
    label: (index) => `${keyword} ${index === 0 ? "with" : "without"} ${JSON.stringify(name)}`,
  });
  for (const [name, others] of owner.dependentRequired ?? []) yield choice("dependentRequired", name, others);
  for (const [name, schema] of owner.dependentSchemas ?? []) yield choice("dependentSchemas", name, [], schema);
}
