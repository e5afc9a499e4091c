import { isJsonObject } from "../../../json/value.js";
import { SchemaError } from "../../../schema/error.js";
import { composed, type Description, portable } from "../api/description.js";
import { versionOf } from "../api-dialect.js";
import type { Part } from "../part.js";

/** Patches that are recursive schemas would merge for ever. */
const DEEPEST_MERGE = 32;

export function isVersion2({ root }: Description): boolean {
  return versionOf(root.value, "asyncapi")?.startsWith("2.") ?? false;
}

/** One field of a message or an operation, with its traits applied. In version 2 a trait wins, and in 3 the object. */
export function withTraits(description: Description, holder: Part, key: string): Part {
  const traits = description.list(holder.at("traits")).map((trait) => description.object(trait).at(key));
  const layers = (isVersion2(description) ? [holder.at(key), ...traits] : [...traits, holder.at(key)]).filter(
    ({ value }) => value !== undefined,
  );
  return layers.length > 1
    ? composed(layers[0] as Part, merged(description, layers, 0))
    : (layers[0] ?? holder.at(key));
}

/** JSON Merge Patch (RFC 7386), through references. */
function merged(description: Description, layers: readonly Part[], depth: number): unknown {
  const last = layers.at(-1) as Part;
  const objects = layers
    .slice(layers.findLastIndex(({ value }) => !isJsonObject(value)) + 1)
    .map((layer) => description.object(layer));
  if (new Set(objects.map(({ value }) => value)).size < 2) return portable(last);
  if (depth > DEEPEST_MERGE) throw new SchemaError(last.locate(), "its traits refer to themselves");
  const keys = new Set(objects.flatMap((object) => object.entries().map(([key]) => key)));
  const members = [...keys].map((key) => {
    const written = objects.map((object) => object.at(key)).filter(({ value }) => value !== undefined);
    return [key, merged(description, written, depth + 1)] as const;
  });
  return Object.fromEntries(members.filter(([, value]) => value !== null));
}
