import { isJsonObject } from "../json/value.js";
import type { Transform } from "./kind.js";
import { type Members, ownMember } from "./objects.js";
import { ANY, indexOf, type Path } from "./path.js";
import { thrownAt } from "./refusal.js";

/** Applies `transform` to each value that the path leads to. Only the containers of what changed are copied. */
export function at(path: Path, transform: Transform): Transform {
  return path.reduceRight((inner, key) => (key === ANY ? atEach(inner) : atKey(key, inner)), transform);
}

function atKey(key: string, transform: Transform): Transform {
  const index = indexOf(key) ?? Number.POSITIVE_INFINITY;
  return (value) => {
    try {
      if (Array.isArray(value)) return index < value.length ? value.with(index, transform(value[index])) : value;
      const member = ownMember(value, key);
      if (member === undefined) return value;
      const changed = transform(member);
      if (changed === member) return value;
      const copy = { ...(value as Members) };
      copy[key] = changed;
      return copy;
    } catch (thrown) {
      throw thrownAt(key, thrown);
    }
  };
}

function atEach(transform: Transform): Transform {
  return (value) => {
    if (Array.isArray(value)) return changeAll(value, transform);
    if (!isJsonObject(value)) return value;
    const [keys, members] = [Object.keys(value), Object.values(value)];
    const changed = changeAll(members, transform, keys);
    return changed === members ? value : Object.fromEntries(keys.map((key, index) => [key, changed[index]]));
  };
}

/** The items of a list, or the members of an object with their `keys`. */
function changeAll(children: unknown[], transform: Transform, keys?: string[]): unknown[] {
  let copy: unknown[] | undefined;
  let index = 0;
  try {
    for (; index < children.length; index++) {
      const changed = transform(children[index]);
      if (changed === children[index]) continue;
      copy ??= children.slice();
      copy[index] = changed;
    }
  } catch (thrown) {
    throw thrownAt(keys?.[index] ?? index, thrown);
  }
  return copy ?? children;
}
