import { jsonEqual, jsonKey } from "../../json/equal.js";
import { getOwn, isJsonObject, type JsonValue } from "../../json/value.js";
import { isData, isMap } from "../space/declared.js";
import type { Space } from "../space/space.js";
import { rootSpot, type Spot, spotBelow } from "../space/spots.js";

/** One place in which two artifacts say different things. */
export interface Difference {
  /** In the first artifact. */
  spot: Spot;
  other: JsonValue | undefined;
  /** `order`: the same items in another order. `empty-object`: a record with nothing in it against none. */
  kind: "value" | "order" | "empty-object";
}

/** Arithmetic on doubles blurs the last digits; a change of unit is no loss for that. */
const PRECISION = 1e-12;
const CASELESS_FORMATS = new Set(["date-time", "time", "duration", "uuid", "hostname", "ipv6"]);

/**
 * Where two valid artifacts differ in meaning. Undeclared keys, a default left out or spelt out, two spellings of
 * one formatted value and the places that `ignored` names do not count.
 */
export function differences(
  space: Space,
  a: JsonValue,
  b: JsonValue,
  ignored: (spot: Spot) => boolean = () => false,
): Difference[] {
  function compare(spot: Spot, other: JsonValue | undefined, otherSpace: Space): Difference[] {
    const { value } = spot;
    if (value === other || (value !== undefined && other !== undefined && jsonEqual(value, other))) return [];
    if (meanTheSame(spot, other) || ignored(spot)) return [];
    const here = spot.space.around(value ?? other ?? null);
    const there = otherSpace.around(other ?? value ?? null);

    if (Array.isArray(value) && Array.isArray(other) && value.length === other.length) {
      const found = value.flatMap((item, index) =>
        compare(spotBelow(spot, here, index, item), other[index], there.child(index)),
      );
      if (found.length === 0 || !jsonEqual(value.map(jsonKey).sort(), other.map(jsonKey).sort())) return found;
      return here.nodes.some((node) => node.uniqueItems) ? [] : [{ spot, other, kind: "order" }];
    }
    const [left = {}, right = {}] = [value, other];
    const oneIsAbsent = value === undefined || other === undefined;
    if (!isJsonObject(left) || !isJsonObject(right) || (oneIsAbsent && isMap(here)))
      return [{ spot, other, kind: "value" }];
    const found = [...new Set([...Object.keys(left), ...Object.keys(right)])].flatMap((name) => {
      const [mine, theirs] = [isData(here, name), isData(there, name)];
      const below = spotBelow(spot, mine ? here : there, name, mine ? getOwn(left, name) : undefined);
      return compare(below, theirs ? getOwn(right, name) : undefined, there.child(name));
    });
    return oneIsAbsent && found.length === 0 ? [{ spot, other, kind: "empty-object" }] : found;
  }
  return compare(rootSpot(space, a), b, space);
}

export function meanTheSame({ space, value }: Spot, other: JsonValue | undefined): boolean {
  if (value === undefined || other === undefined) {
    const present = value === undefined ? other : value;
    return space.nodes.some(({ source }) => source?.default !== undefined && jsonEqual(source.default, present));
  }
  if (typeof value === "number" && typeof other === "number") {
    return (
      Math.abs(value - other) <= PRECISION * Math.max(1, Math.abs(value)) &&
      !(Number.isInteger(value) && Number.isInteger(other) && Math.abs(value) < 2 ** 48)
    );
  }
  if (typeof value !== "string" || typeof other !== "string") return false;
  const { nodes } = space.around(value);
  const format = nodes.find((node) => node.format)?.format ?? "";
  const instant = nodes.some((node) => node.format ?? node.pattern) ? instantOf(value, format) : undefined;
  if (instant !== undefined) return instant === instantOf(other, format);
  return CASELESS_FORMATS.has(format) && value.toUpperCase() === other.toUpperCase();
}

/** The same for all spellings of one instant, whatever their offset, and to the last digit of a second. */
function instantOf(text: string, format: string): string | undefined {
  const [, clock, fraction = "", offset] =
    /^((?:\d{4}-\d\d-\d\dT)?\d\d:\d\d(?::\d\d)?)(?:\.(\d+))?(Z|[+-]\d\d:\d\d)$/i.exec(text) ?? [];
  const time = Date.parse(`${format === "time" ? "1970-01-01T" : ""}${clock}${offset}`.toUpperCase());
  return Number.isNaN(time) ? undefined : `${time} ${fraction.replace(/0+$/, "")}`;
}
