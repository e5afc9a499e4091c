import { jsonEqual } from "../../json/equal.js";
import { isJsonObject, type JsonValue } from "../../json/value.js";
import { reachableNodes } from "../../schema/node.js";
import { declaredPart, isMap } from "../space/declared.js";
import { perSpace } from "../space/space.js";
import { rootSpot, type Spot, spotBelow } from "../space/spots.js";
import type { Reader } from "./reader.js";

/**
 * The part of a result that counts as kept: what the normalized schema declares, and the artifact's map entries that
 * arrive unchanged, under their own key, in a declared object. Readers never knew those by name, so none is missed.
 */
export function keptPart(
  { space, normalized }: Reader,
  artifact: JsonValue,
  result: JsonValue,
  onTolerated?: (entry: Spot) => void,
): JsonValue {
  let entries: Map<string, Spot[]> | undefined;
  return declaredPart(normalized, result, (name, value) => {
    entries ??= entriesOf(rootSpot(space, artifact));
    const entry = entries.get(name)?.find((each) => jsonEqual(each.value as JsonValue, value));
    if (entry) onTolerated?.(entry);
    return entry !== undefined;
  });
}

/** An entry with declared properties within it is not kept by being tolerated, since they are not. */
const namesNothing = perSpace(({ given }) => [...reachableNodes(...given)].every((node) => !node.properties?.size));

function entriesOf(spot: Spot, entries = new Map<string, Spot[]>()): Map<string, Spot[]> {
  const { value } = spot;
  if (typeof value !== "object" || value === null || !spot.declared) return entries;
  const here = spot.space.around(value);
  for (const [segment, member] of isJsonObject(value) ? Object.entries(value) : value.entries()) {
    const below = spotBelow(spot, here, segment, member);
    if (typeof segment === "string" && isMap(here) && !here.names.has(segment) && namesNothing(below.space)) {
      entries.set(segment, [...(entries.get(segment) ?? []), below]);
    }
    entriesOf(below, entries);
  }
  return entries;
}
