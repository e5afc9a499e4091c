import type { JsonValue } from "../../../json/value.js";
import { isTurn, replaced, type Spot } from "../../space/spots.js";

/** More than code usually allows, yet few enough for an upgrader that visits each level twice. */
const TURNS = 12;
/** A result of twice this depth is still one that the boundary reads. */
const LEVELS = 48;

/**
 * Where a spot completes the first turn through a recursive schema: the spot at which that turn begins, and two values
 * for it that repeat the turn many times and differ only at the bottom.
 */
export function deepened(spot: Spot): { top: Spot; values: JsonValue[] } | undefined {
  const { value, segments, above } = spot;
  if (typeof value !== "object" || value === null || !above || isTurn(above.spot)) return undefined;
  const records = spot.space.around(value).nodes.filter((node) => node.properties);
  let outer: Spot["above"] = above;
  while (outer && !outer.here.nodes.some((node) => records.includes(node))) outer = outer.spot.above;
  if (outer === undefined) return undefined;
  const top = outer.spot;
  const turn = segments.slice(top.segments.length);
  const values: JsonValue[] = [value];
  while (values.length <= TURNS && segments.length + values.length * turn.length <= LEVELS) {
    values.push(replaced(top.value as JsonValue, turn, values.at(-1)));
  }
  return { top, values: values.slice(-2) };
}
