/** Adds a value to the group of its key. */
export function append<K, V>(groups: Map<K, V[]>, key: K, value: V): void {
  const group = groups.get(key);
  if (group) group.push(value);
  else groups.set(key, [value]);
}

/** Like `flatMap`, which Node 20 runs ten times as slowly. `select` may also give nothing. */
export function gather<T, U>(items: Iterable<T>, select: (item: T) => U | readonly U[] | undefined): U[] {
  const gathered: U[] = [];
  for (const item of items) {
    const selected = select(item);
    if (Array.isArray(selected)) for (const each of selected) gathered.push(each);
    else if (selected !== undefined) gathered.push(selected as U);
  }
  return gathered;
}

/** Each item once, in the order of their first mentions. It may be the list itself. */
export function distinct<T>(items: T[]): T[];
export function distinct<T>(items: readonly T[]): readonly T[];
export function distinct<T>(items: readonly T[]): readonly T[] {
  return items.length < 2 ? items : [...new Set(items)];
}

/** The `goals`, and those of `all` from which a way through `next` leads to one. */
export function leadingTo<T>(goals: Iterable<T>, all: Iterable<T>, next: (from: T) => readonly T[]): Set<T> {
  const parents = new Map<T, T[]>();
  for (const from of all) for (const to of next(from)) append(parents, to, from);
  const leading = new Set(goals);
  for (const each of leading) for (const parent of parents.get(each) ?? []) leading.add(parent);
  return leading;
}
