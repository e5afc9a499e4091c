import { oncePer } from "../../../collections/once.js";
import { appendPointer, type Segment } from "../../../json/pointer.js";
import type { JsonValue } from "../../../json/value.js";
import { BOOLEAN, INTEGER, NULL } from "../../../schema/types.js";
import { listedValues } from "../../generate/draw.js";
import { numberLine } from "../../generate/numbers.js";
import { keySpace } from "../../generate/objects.js";
import { isFreeForm } from "../../space/declared.js";
import { perSpace, type Space } from "../../space/space.js";
import { type Spot, spotsOf, unwound } from "../../space/spots.js";

/** A spot, or the key of a map's entry, which is data too. The key is then its `value`. */
export interface Leaf extends Spot {
  readonly isKey?: true;
}

export function isScalar(value: JsonValue | undefined): value is string | number | boolean {
  return value !== undefined && typeof value !== "object";
}

/** The key under which a spot stands, if it is a map's entry. */
export function keyOf(spot: Spot): Leaf | undefined {
  const key = spot.segments.at(-1);
  if (typeof key !== "string" || !spot.above || !spot.declared || spot.above.here.names.has(key)) return undefined;
  return { ...spot, isKey: true, value: key, space: keySpace(spot.above.here) };
}

/** The declared spots of a valid value, and the keys of its maps. Of what is within a free form, nothing is said. */
export function leavesOf(space: Space, whole: JsonValue): Leaf[] {
  return spotsOf(space, whole).flatMap((spot) =>
    spot.declared && !(spot.above && isFreeForm(spot.above.spot.space)) ? [spot, keyOf(spot) ?? []].flat() : [],
  );
}

/** Whether each item of a list has a meaning of its own, as in `[x, y]`. */
export function isTuple(list: Space): boolean {
  const [least, most] = list.range("Items");
  return list.prefixLength > 0 || (least === most && most <= 4);
}

/** The one path of a leaf in all items and at every depth of a recursion. Only a tuple's indexes are spelt. */
export const fieldOf = (leaf: Leaf): string => fields(leaf).path;

const fields = oncePer((leaf: Leaf) => {
  const path = unwound(leaf).reduce((whole, { path, segments, above }) => {
    const segment = segments.at(-1) as Segment;
    const isSpelt = typeof segment === "number" && above && isTuple(above.here);
    return isSpelt ? appendPointer(whole, segment) : whole + path.slice(path.lastIndexOf("/"));
  }, "");
  return { path: leaf.isKey ? `${path} (key)` : path };
});

/** All values of a place that has only a few: an enum, a flag or a short range of integers. */
export const choicesIn: (space: Space) => JsonValue[] | undefined = perSpace((space) => {
  const listed = listedValues(space);
  if (listed) return listed;
  if (space.types === NULL) return [null];
  if ((space.types & ~NULL) === BOOLEAN) return [false, true];
  const { low, high } = numberLine(space);
  if ((space.types & ~NULL) === INTEGER && high - low <= 12) {
    return Array.from({ length: high - low + 1 }, (_, index) => Math.ceil(low) + index).filter((n) => space.accepts(n));
  }
  const lists = space.choices.length === 1 ? space.branches.map((branch) => choicesIn(branch)) : [];
  return lists.length > 0 && lists.every(Boolean) ? (lists.flat() as JsonValue[]) : undefined;
});
