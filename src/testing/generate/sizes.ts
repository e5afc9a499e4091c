import type { Assertions } from "../../schema/node.js";
import { ARRAY, OBJECT, STRING, type TypeSet } from "../../schema/types.js";
import type { Count } from "../space/space.js";

/** The longest string, array and object that is built. */
export const LARGEST = { Length: 100_000, Items: 10_000, Properties: 2000 };
export const COUNTS: ReadonlyMap<TypeSet, Count> = new Map([
  [STRING, "Length"],
  [ARRAY, "Items"],
  [OBJECT, "Properties"],
]);

export function ofSize(types: TypeSet, size: number): Assertions {
  const count = COUNTS.get(types);
  return { types, [`min${count}`]: size, [`max${count}`]: size };
}
