import { isJsonObject, setOwn } from "../json/value.js";
import type { Context, Transform } from "./kind.js";
import { ANY, type Path, pathOf } from "./path.js";
import { thrownAt } from "./refusal.js";
import { type Members, ownMember, plainRewriter } from "./rewrite.js";

/** Applies `transform` to each value that the path leads to. Only the containers of what changed are copied. */
export function at(path: Path, transform: Transform, context: Context): Transform {
  return path.reduceRight((inner, key) => (key === ANY ? atEach(inner) : atKey(key, inner, context)), transform);
}

/** Applies a change to each object that may hold the member that a pointer names. */
export function atOwner(
  pointer: string,
  context: Context,
  changeFor: (key: string) => (object: Members) => unknown,
): Transform {
  const path = pathOf(pointer);
  const change = changeFor(path.at(-1) as string);
  return at(path.slice(0, -1), (value) => (isJsonObject(value) ? change(value) : value), context);
}

function atKey(key: string, transform: Transform, { rewriter }: Context): Transform {
  const rewrite = rewriter(undefined, key);
  const index = /^(?:0|[1-9]\d*)$/.test(key) ? Number(key) : Number.POSITIVE_INFINITY;
  return (value) => {
    try {
      if (Array.isArray(value)) return index < value.length ? value.with(index, transform(value[index])) : value;
      const member = isJsonObject(value) ? ownMember(value, key) : undefined;
      if (member === undefined) return value;
      const changed = transform(member);
      return changed === member ? value : rewrite(value as Members, changed);
    } catch (thrown) {
      throw thrownAt(key, thrown);
    }
  };
}

export function atEach(transform: Transform): Transform {
  return (value) => {
    if (Array.isArray(value)) return eachItem(value, transform);
    return isJsonObject(value) ? eachMember(value, transform) : value;
  };
}

function eachItem(items: unknown[], transform: Transform): unknown[] {
  let copy: unknown[] | undefined;
  let index = 0;
  try {
    for (; index < items.length; index++) {
      const changed = transform(items[index]);
      if (changed === items[index]) continue;
      copy ??= items.slice();
      copy[index] = changed;
    }
  } catch (thrown) {
    throw thrownAt(index, thrown);
  }
  return copy ?? items;
}

const copyOf = plainRewriter(undefined, undefined);

function eachMember(object: Members, transform: Transform): Members {
  let copy: Members | undefined;
  for (const key of Object.keys(object)) {
    try {
      const changed = transform(object[key]);
      if (changed === object[key]) continue;
      copy ??= copyOf(object);
      setOwn(copy, key, changed);
    } catch (thrown) {
      throw thrownAt(key, thrown);
    }
  }
  return copy ?? object;
}
