import { InputError } from "../../../json/input-error.js";
import { type JsonObject, setOwn } from "../../../json/value.js";
import { NULL, OBJECT, typeNames } from "../../../schema/types.js";
import { constraintsOf } from "./keywords.js";
import { descriptionOf, type Slot, type Variant } from "./plan.js";

const LIMITS = {
  properties: 5000,
  "levels of nesting": 10,
  "enum values": 1000,
  "characters of names and values": 120_000,
};
const LONG_ENUM = { values: 250, characters: 15_000 };

/** The strict schema of an object. Throws where OpenAI would refuse it for its size. */
export function writeStrict(root: Variant, description: string | undefined): JsonObject {
  const size = { properties: 0, "levels of nesting": 0, "enum values": 0, "characters of names and values": 0 };
  const references = new Map([[root, "#"]]);
  const definitions: JsonObject = {};

  function writeSlot({ variants, description }: Slot, depth: number, addNull = false): JsonObject {
    const branches = variants.map((variant) => writeUse(variant, depth));
    if (addNull && !variants.some(({ type }) => type === NULL)) branches.push({ type: "null" });
    const [only = { type: "null" }] = branches;
    if (description === undefined) return branches.length > 1 ? { anyOf: branches } : only;
    for (const branch of branches) if (branch.description === description) delete branch.description;
    // Strict mode allows nothing beside a `$ref`.
    return branches.length > 1 || "$ref" in only ? { description, anyOf: branches } : { ...only, description };
  }

  function writeUse(variant: Variant, depth: number): JsonObject {
    const large = variant.type === OBJECT || variant.items !== undefined || (variant.values?.length ?? 0) > 1;
    if (variant.uses === 1 || !large) return writeVariant(variant, depth);
    if (!references.has(variant)) {
      const name = `shape${references.size}`;
      references.set(variant, `#/$defs/${name}`);
      size["characters of names and values"] += name.length;
      definitions[name] = writeVariant(variant, 0);
    }
    return { $ref: references.get(variant) as string };
  }

  function writeVariant(variant: Variant, depth: number): JsonObject {
    const { type, nodes, members, items } = variant;
    const description = descriptionOf(nodes);
    const schema: JsonObject = { type: typeNames(type)[0] as string, ...(description && { description }) };
    if (type !== NULL) Object.assign(schema, constraintsOf(variant).kept);
    if (Array.isArray(schema.enum)) countEnum(schema.enum);
    if (items !== undefined) {
      schema.items = writeSlot(items, depth);
      if (items.variants.length === 0) schema.maxItems = 0;
    }
    if (type !== OBJECT) return schema;
    size["levels of nesting"] = Math.max(size["levels of nesting"], depth + 1);
    const properties: JsonObject = {};
    for (const [name, member] of members) {
      size.properties++;
      size["characters of names and values"] += name.length;
      setOwn(properties, name, writeSlot(member, depth + 1, member.nullMeansAbsent));
    }
    return { ...schema, properties, required: [...members.keys()], additionalProperties: false };
  }

  function countEnum(values: unknown[]): void {
    const characters = values.join("").length;
    size["enum values"] += values.length;
    size["characters of names and values"] += characters;
    if (values.length > LONG_ENUM.values && characters > LONG_ENUM.characters) {
      throw tooLarge(`characters in an enum of over ${LONG_ENUM.values} values`, characters, LONG_ENUM.characters);
    }
  }

  const schema = { ...writeVariant(root, 0), ...(description && { description }) };
  for (const what of Object.keys(LIMITS) as (keyof typeof LIMITS)[]) {
    if (size[what] > LIMITS[what]) throw tooLarge(what, size[what], LIMITS[what]);
  }
  return references.size > 1 ? { ...schema, $defs: definitions } : schema;
}

function tooLarge(what: string, count: number, limit: number): InputError {
  return new InputError(`The strict schema has ${count} ${what}, and OpenAI accepts at most ${limit}`);
}
