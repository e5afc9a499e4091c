import { jsonEqual, jsonKey } from "../../../json/equal.js";
import type { Segment } from "../../../json/pointer.js";
import { getOwn, isJsonObject, type JsonValue } from "../../../json/value.js";

/** One place in which a second result differs from a first. */
export interface Change {
  /** In the first result, and in the second. They differ where an item has moved. */
  readonly segments: readonly Segment[];
  readonly at: readonly Segment[];
  readonly after: JsonValue | undefined;
  /** Set where a member has another key, which is then `after`, and the same value. */
  readonly isKey?: true;
}

export function changesBetween(first: JsonValue, second: JsonValue): Change[] {
  const changes: Change[] = [];
  const compare = (a: JsonValue | undefined, b: JsonValue | undefined, segments: Segment[], at: Segment[]): void => {
    const below = (x: JsonValue | undefined, y: JsonValue | undefined, from: Segment, to = from): void => {
      if (x !== y) compare(x, y, [...segments, from], [...at, to]);
    };
    if (Array.isArray(a) && Array.isArray(b) && a.length === b.length) {
      for (const [from, to] of changedItems(a, b)) below(a[from], b[to], from, to);
    } else if (isJsonObject(a) && isJsonObject(b)) {
      const [gone, fresh] = [keysOnlyIn(a, b), keysOnlyIn(b, a)];
      const [[old = ""], [now = ""]] = [gone, fresh];
      const isRenamed = gone.length === 1 && fresh.length === 1 && jsonEqual(a[old], b[now]);
      if (isRenamed) changes.push({ segments: [...segments, old], at: [...at, now], after: now, isKey: true });
      for (const name of Object.keys(a)) if (!isRenamed || name !== old) below(a[name], getOwn(b, name), name);
      for (const name of isRenamed ? [] : fresh) below(undefined, b[name], name);
    } else if (a !== b) changes.push({ segments, at, after: b });
  };
  compare(first, second, [], []);
  return changes;
}

function keysOnlyIn(a: object, b: object): string[] {
  return Object.keys(a).filter((name) => !Object.hasOwn(b, name));
}

/** The indexes of the items that differ. A function that sorts moves the one changed item, and others with it. */
function changedItems(a: JsonValue[], b: JsonValue[]): [number, number][] {
  const differing = [...a.keys()].filter((index) => !jsonEqual(a[index], b[index]));
  const inPlace = differing.map((index): [number, number] => [index, index]);
  if (differing.length < 2) return inPlace;
  const unmatched = new Map(differing.map((index) => [index, jsonKey(b[index] as JsonValue)]));
  const [only, ...more] = differing.filter((index) => {
    const key = jsonKey(a[index] as JsonValue);
    return !unmatched.delete([...unmatched].find(([, other]) => other === key)?.[0] ?? -1);
  });
  return only === undefined || more.length > 0 ? inPlace : [[only, [...unmatched.keys()][0] as number]];
}
