import { childAt, type Segment } from "../../json/pointer.js";

/** The first place in which two values differ, if they do. Key order does not count. */
export function firstChange(before: unknown, after: unknown): Segment[] | undefined {
  if (before === after) return undefined;
  if (typeof before !== "object" || typeof after !== "object" || before === null || after === null) return [];
  if (Array.isArray(before) && Array.isArray(after)) {
    for (let index = 0; index < Math.max(before.length, after.length); index++) {
      const within = firstChange(before[index], after[index]);
      if (within) return [index, ...within];
    }
    return undefined;
  }
  if (Array.isArray(before) || Array.isArray(after)) return [];
  for (const key of Object.keys(before)) {
    const within = firstChange(childAt(before, key), childAt(after, key));
    if (within) return [key, ...within];
  }
  const added = Object.keys(after).find((key) => !Object.hasOwn(before, key));
  return added === undefined ? undefined : [added];
}
