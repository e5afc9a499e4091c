import { append } from "../../../collections/groups.js";
import { jsonEqual } from "../../../json/equal.js";
import { isJsonObject, type JsonValue } from "../../../json/value.js";
import { declaredPart, isFreeForm, isMap } from "../../space/declared.js";
import { rootSpot, type Spot, spotBelow } from "../../space/spots.js";
import type { Reader, Run } from "../reader.js";

/** An artifact with what it normalizes to, and the part of that which counts as kept. */
export interface Normalization extends Run {
  readonly kept: JsonValue;
}

/** Nothing, where the artifact is invalid or has no result. */
export function normalizationOf(reader: Reader, artifact: JsonValue): Normalization | undefined {
  const outcome = reader.space.accepts(artifact) ? reader.read(artifact) : undefined;
  return outcome?.ok ? { artifact, result: outcome.value, kept: keptPart(reader, artifact, outcome.value) } : undefined;
}

/**
 * The part of a result that counts as kept: what the normalized schema declares, and the entries of free-form maps that
 * arrive unchanged, under their own key, in a declared object. Readers never knew those by name or form.
 */
export function keptPart(
  { space, normalized }: Reader,
  artifact: JsonValue,
  result: JsonValue,
  onTolerated?: (entry: Spot) => void,
): JsonValue {
  let members: Map<string, Spot[]> | undefined;
  return declaredPart(normalized, result, (name, value) => {
    members ??= membersOf(rootSpot(space, artifact));
    const sources = members.get(name)?.filter((each) => jsonEqual(each.value, value)) ?? [];
    const entry = sources.find(isFreeEntry);
    // Of two members that look alike, there is no telling which one this is.
    if (entry && sources.length === 1) onTolerated?.(entry);
    return entry !== undefined;
  });
}

/** Readers knew the form of a typed entry, so they do lose one that is only tolerated. */
function isFreeEntry({ declared, above, segments, space }: Spot): boolean {
  if (!declared || above === undefined) return false;
  return isMap(above.here) && !above.here.names.has(segments.at(-1) as string) && isFreeForm(space);
}

/** The members of all objects at and below a spot, by key. */
function membersOf(spot: Spot, members = new Map<string, Spot[]>()): Map<string, Spot[]> {
  const { value } = spot;
  if (typeof value !== "object" || value === null) return members;
  const here = spot.space.around(value);
  for (const [segment, member] of isJsonObject(value) ? Object.entries(value) : value.entries()) {
    const below = spotBelow(spot, here, segment, member);
    if (typeof segment === "string") append(members, segment, below);
    membersOf(below, members);
  }
  return members;
}
