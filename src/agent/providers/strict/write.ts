import { InputError } from "../../../json/input-error.js";
import { type JsonObject, setOwn } from "../../../json/value.js";
import { NULL, OBJECT, typeNames } from "../../../schema/types.js";
import { constraintsOf, hintsOf } from "./keywords.js";
import type { Measure, Subset } from "./subset.js";
import { descriptionOf, type Slot, type Variant } from "./variant.js";

/** The strict schema of an object. Throws where the provider would refuse it for its size or its recursion. */
export function writeStrict(root: Variant, description: string | undefined, subset: Subset): JsonObject {
  const size: Subset["limits"] = {};
  const references = new Map([[root, "#"]]);
  const definitions: JsonObject = {};
  const open = new Set<Variant>();

  function count(what: Measure, amount: number, combine = (a: number, b: number): number => a + b): void {
    size[what] = combine(size[what] ?? 0, amount);
  }

  function writeSlot({ variants, description }: Slot, depth: number, addNull = false): JsonObject {
    const branches = variants.map((variant) => writeUse(variant, depth, description));
    if (addNull && !variants.some(({ type }) => type === NULL)) branches.push({ type: "null" });
    const [only = { type: "null" }] = branches;
    if (description === undefined) return branches.length > 1 ? { anyOf: branches } : only;
    // Strict mode allows nothing beside a `$ref`.
    if (branches.length > 1 || "$ref" in only) return { description, anyOf: branches };
    return { ...only, description: joined(description, only.description as string | undefined) };
  }

  function writeUse(variant: Variant, depth: number, said: string | undefined): JsonObject {
    if (open.has(variant) && !subset.hasRecursion) {
      const remedy = "Use it in a tool that is not strict, or give it a fixed depth";
      throw new InputError(`The schema is recursive, which ${subset.provider}'s strict mode refuses. ${remedy}`);
    }
    const large = variant.type === OBJECT || variant.items !== undefined || (variant.values?.length ?? 0) > 1;
    if (variant.uses === 1 || !large) return writeVariant(variant, depth, said);
    if (!references.has(variant)) {
      const name = `shape${references.size}`;
      references.set(variant, `#/$defs/${name}`);
      count("characters of names and values", name.length);
      definitions[name] = writeVariant(variant, 0, undefined);
    }
    return { $ref: references.get(variant) as string };
  }

  /** `said` is the description that the place has already. */
  function writeVariant(variant: Variant, depth: number, said: string | undefined): JsonObject {
    const { type, nodes, items } = variant;
    const { kept, lost } = type === NULL ? { kept: {} as JsonObject, lost: [] } : constraintsOf(variant, subset);
    const own = descriptionOf(nodes);
    const description = joined(own === said ? undefined : own, hintsOf(lost));
    const schema: JsonObject = { type: typeNames(type)[0] as string, ...(description && { description }), ...kept };
    if (Array.isArray(kept.enum)) countEnum(kept.enum);
    open.add(variant);
    if (items !== undefined) schema.items = writeSlot(items, depth);
    if (items?.variants.length === 0 && subset.takes("maxItems", 0)) schema.maxItems = 0;
    if (type === OBJECT) Object.assign(schema, writeMembers(variant, depth + 1));
    open.delete(variant);
    return schema;
  }

  function writeMembers({ members }: Variant, depth: number): JsonObject {
    count("levels of nesting", depth, Math.max);
    const properties: JsonObject = {};
    const required: string[] = [];
    for (const [name, member] of members) {
      count("properties", 1);
      count("characters of names and values", name.length);
      const schema = writeSlot(member, depth, member.absence === "null");
      if ("anyOf" in schema) count("properties with unions", 1);
      if (member.absence === "omitted") count("optional properties", 1);
      else required.push(name);
      setOwn(properties, name, schema);
    }
    return { properties, required, additionalProperties: false };
  }

  function countEnum(values: unknown[]): void {
    const characters = values.join("").length;
    count("enum values", values.length);
    count("characters of names and values", characters);
    if (values.length > 250) count("characters in an enum of over 250 values", characters, Math.max);
  }

  const schema = writeVariant(root, 0, description);
  if (description) schema.description = joined(description, schema.description as string | undefined);
  for (const [what, limit] of Object.entries(subset.limits)) {
    const amount = size[what as Measure] ?? 0;
    if (amount <= limit) continue;
    throw new InputError(`The strict schema has ${amount} ${what}, and ${subset.provider} accepts at most ${limit}`);
  }
  return references.size > 1 ? { ...schema, $defs: definitions } : schema;
}

function joined(...paragraphs: (string | undefined)[]): string {
  return paragraphs.filter(Boolean).join("\n");
}
