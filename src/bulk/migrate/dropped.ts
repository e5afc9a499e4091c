import { jsonKey } from "../../json/equal.js";
import { type Segment, valueAt } from "../../json/pointer.js";
import { isContainer, type JsonObject, type JsonValue, setOwn } from "../../json/value.js";
import type { Carried } from "../../runtime/route.js";
import type { UndeclaredKey } from "../../runtime/undeclared.js";

/** Each probe upgrades the payload again, so their number bounds the time that one record can take. */
export const MOST_PROBES = 200;

/** One upgrade, and the means to repeat it. Upgraders may change their input, so each run gets its own. */
export interface Upgrade {
  result: unknown;
  freshPayload(): JsonValue;
  run(payload: JsonValue): Carried;
  /** Whether the contract declares that what is at this path is lost. */
  excuses(path: readonly Segment[]): boolean;
}

export interface Dropped extends UndeclaredKey {
  /** It was past the last probe, and may have been kept. */
  undecided?: true;
}

/**
 * The first of these keys that leaves no trace in the result. A key is kept if it is still in its place, if it has
 * moved with its value, or if the upgrader's result depends on it. An upgrader may read only a part of what a key
 * holds, so in that last case the keys within it are held to the same test.
 */
export function firstDropped(keys: UndeclaredKey[], upgrade: Upgrade): Dropped | undefined {
  let open = keys.filter((key) => !isInPlace(key, upgrade.result));
  if (open.length === 0) return undefined;

  const result = asWritten(upgrade.result);
  const expected = jsonKey(result);
  let probed: UndeclaredKey | undefined;
  for (let probes = 0; open.length > 0; ) {
    const missing = unmoved(open, asWritten(upgrade.freshPayload()), result);
    for (const key of missing) {
      if (++probes > MOST_PROBES) return { ...key, undecided: true };
      if (!dependsOn(key.path, expected, upgrade)) return key;
      probed ??= key;
    }
    open = missing.flatMap(keysWithin).filter((key) => !upgrade.excuses(key.path) && !isInPlace(key, result));
  }
  if (probed === undefined) return undefined;
  // An upgrader that reads the clock gives another result whatever is changed, so the probes showed nothing.
  const again = upgrade.run(upgrade.freshPayload());
  return again.ok && textOf(again.value) === expected ? undefined : probed;
}

function isInPlace({ path, value }: UndeclaredKey, result: unknown): boolean {
  const now = valueAt(result, path);
  return now === value || (now !== undefined && textOf(now) === jsonKey(value));
}

/** Those keys that the result has fewer of, with their values, than the payload has. */
function unmoved(keys: UndeclaredKey[], payload: JsonValue, result: JsonValue): UndeclaredKey[] {
  const names = new Set(keys.map(({ path }) => path.at(-1) as string));
  const before = countMembers(payload, names, new Map());
  const after = countMembers(result, names, new Map());
  return keys.filter(({ path, value }) => {
    const member = memberKey(path.at(-1) as string, value);
    return (after.get(member) ?? 0) < (before.get(member) ?? 1);
  });
}

/** The members of an object, or of the objects in an array. */
function keysWithin({ path, value }: UndeclaredKey): UndeclaredKey[] {
  if (Array.isArray(value)) return value.flatMap((item, index) => keysWithin({ path: [...path, index], value: item }));
  if (!isContainer(value)) return [];
  return Object.entries(value).map(([name, member]) => ({ path: [...path, name], value: member }));
}

/** Removing the key shows that it is read, unless its value is the upgrader's default; another value then does. */
function dependsOn(path: readonly Segment[], expected: string, { freshPayload, run }: Upgrade): boolean {
  const name = path.at(-1) as string;
  const edits = [(holder: JsonObject) => delete holder[name], (holder: JsonObject) => setOwn(holder, name, "\0probe")];
  return edits.some((edit) => {
    const payload = freshPayload();
    edit(valueAt(payload, path.slice(0, -1)) as JsonObject);
    const probe = run(payload);
    return probe.ok ? textOf(probe.value) !== expected : probe.code !== "invalid_payload";
  });
}

function countMembers(value: JsonValue, names: ReadonlySet<string>, counts: Map<string, number>): Map<string, number> {
  if (!isContainer(value)) return counts;
  for (const [name, child] of Object.entries(value)) {
    if (!Array.isArray(value) && names.has(name)) {
      const member = memberKey(name, child);
      counts.set(member, (counts.get(member) ?? 0) + 1);
    }
    countMembers(child, names, counts);
  }
  return counts;
}

function memberKey(name: string, value: JsonValue): string {
  return JSON.stringify(name) + jsonKey(value);
}

/** A value without its members that are `undefined`, and with doubles for all numbers. */
export function asWritten(result: unknown): JsonValue {
  return JSON.parse(JSON.stringify(result));
}

function textOf(result: unknown): string {
  return jsonKey(asWritten(result));
}
