import { copyOf, isJsonObject, type JsonValue } from "../../json/value.js";
import type { Space } from "../space/space.js";
import { replaced } from "../space/spots.js";

/**
 * Mends a value whose parts are valid one by one but not together. It starts from the solver's value and takes
 * over each part that leaves the whole valid.
 */
export function graft(space: Space, wish: JsonValue | undefined): JsonValue | undefined {
  let value = copyOf(space.smallest);
  if (typeof value !== "object" || value === null || typeof wish !== "object" || wish === null) return value;
  for (const [name, part] of Object.entries(wish)) {
    const grown = replaced(value, [isJsonObject(wish) ? name : Number(name)], part);
    if (space.accepts(grown)) value = grown;
  }
  return value;
}
