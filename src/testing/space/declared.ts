import { isJsonObject, type JsonObject, type JsonValue, setOwn } from "../../json/value.js";
import type { SchemaNode } from "../../schema/node.js";
import { NO_TYPE } from "../../schema/types.js";
import { acceptsAll } from "../../view/parts.js";
import { perSpace, type Space } from "./space.js";

/**
 * Whether every key of an object is data. That is so where a schema types its other keys, and where it spells
 * out no key at all. The opposite is a record, whose other keys are at most tolerated.
 */
export const isMap = perSpace(({ nodes, values }): boolean => {
  const others = nodes.flatMap((node) => node.additionalProperties ?? []);
  if (others.some((node) => node.types === NO_TYPE)) return false;
  if (others.some((node) => !acceptsAll(node))) return true;
  const spells = (members: SchemaNode["properties"]) => [...(members?.values() ?? [])].some(({ types }) => types);
  return values !== undefined || !nodes.some((node) => spells(node.properties) || spells(node.patternProperties));
});

/** Whether a schema accepts every value. */
export const isFreeForm = perSpace(({ nodes }) => nodes.every(acceptsAll));

/** Whether a key is data: the schema declares it, or the object is a map. */
export function isData(space: Space, name: string): boolean {
  return space.declares(name) || isMap(space);
}

/** A valid value without the keys that its schema does not declare, except those that `spares` asks for. */
export function declaredPart(
  space: Space,
  value: JsonValue,
  spares?: (name: string, member: JsonValue) => boolean,
): JsonValue {
  if (typeof value !== "object" || value === null || space.given.length === 0) return value;
  const here = space.around(value);
  if (!isJsonObject(value)) return value.map((item, index) => declaredPart(here.child(index), item, spares));
  const part: JsonObject = {};
  for (const name of Object.keys(value)) {
    const member = value[name] as JsonValue;
    if (isData(here, name)) setOwn(part, name, declaredPart(here.child(name), member, spares));
    else if (spares?.(name, member)) setOwn(part, name, member);
  }
  return part;
}
