import { jsonKey } from "../../../json/equal.js";
import { type Segment, valueAt } from "../../../json/pointer.js";
import { type JsonObject, type JsonValue, setOwn } from "../../../json/value.js";
import type { Carried } from "../../../runtime/route.js";
import { isContainer, type UndeclaredKey } from "./undeclared.js";

/** Each probe upgrades the payload again, so their number bounds the time that one record can take. */
export const MOST_PROBES = 200;

/** One upgrade, and the means to repeat it. Upgraders may change their input, so each run gets its own. */
export interface Upgrade {
  result: unknown;
  freshPayload(): JsonValue;
  run(payload: JsonValue): Carried;
}

export interface Dropped extends UndeclaredKey {
  /** It was past the last probe, and may have been kept. */
  undecided?: true;
}

/**
 * The first of these keys that leaves no trace in the result. A key is kept if it is still in its place, if it has
 * moved with its value, or if the upgrader's result depends on it.
 */
export function firstDropped(keys: UndeclaredKey[], upgrade: Upgrade): Dropped | undefined {
  const displaced = keys.filter(({ path, value }) => {
    const now = valueAt(upgrade.result, path);
    return now !== value && (now === undefined || textOf(now) !== jsonKey(value));
  });
  if (displaced.length === 0) return undefined;

  const names = new Set(displaced.map(({ path }) => path.at(-1) as string));
  const result = asWritten(upgrade.result);
  const before = countMembers(upgrade.freshPayload(), names, new Map());
  const after = countMembers(result, names, new Map());
  const missing = displaced.filter(({ path, value }) => {
    const member = memberKey(path.at(-1) as string, value);
    return (after.get(member) ?? 0) < (before.get(member) ?? 1);
  });

  const expected = jsonKey(result);
  const dropped = missing.slice(0, MOST_PROBES).find(({ path }) => !dependsOn(path, expected, upgrade));
  if (dropped !== undefined || missing.length === 0) return dropped;
  // An upgrader that reads the clock gives another result whatever is changed, so the probes showed nothing.
  const again = upgrade.run(upgrade.freshPayload());
  if (!again.ok || textOf(again.value) !== expected) return missing[0];
  const unprobed = missing[MOST_PROBES];
  return unprobed && { ...unprobed, undecided: true };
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

/** An upgrader's result without its members that are `undefined`. */
export function asWritten(result: unknown): JsonValue {
  return JSON.parse(JSON.stringify(result));
}

function textOf(result: unknown): string {
  return jsonKey(asWritten(result));
}
