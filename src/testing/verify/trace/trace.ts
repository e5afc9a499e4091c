import { formatPointer, type Segment, valueAt } from "../../../json/pointer.js";
import type { JsonObject, JsonValue } from "../../../json/value.js";
import { replaced, spotAt } from "../../space/spots.js";
import type { Reader, Run } from "../reader.js";
import { type Change, changesBetween } from "./changes.js";
import { isScalar, keyOf, type Leaf, leavesOf } from "./leaves.js";

/** A run with another value in one place. */
export interface Variant extends Run {
  readonly input: JsonValue;
  readonly changes: readonly Change[];
}

/** That a leaf of the result changes with a leaf of the artifact. The first sample is the traced run itself. */
export interface Flow {
  readonly from: Leaf;
  readonly to: Leaf;
  readonly samples: Sample[];
}

/** One value at the start of a flow, and the value at its end. */
export interface Sample extends Variant, Pick<Flow, "from" | "to"> {
  readonly output: JsonValue;
  /** Where the output is in the result. */
  readonly at: readonly Segment[];
}

/** Where each leaf of one artifact lands, found by changing one at a time. */
export interface Trace extends Run {
  readonly variants: ReadonlyMap<Leaf, readonly Variant[]>;
  readonly flows: readonly Flow[];
  readonly sources: readonly Leaf[];
  /** The leaves of the result, those that it leaves out included. */
  readonly targets: readonly Leaf[];
}

/** @param valuesFor The values to try at a leaf of the artifact. They need not be valid. */
export function traceOf(reader: Reader, run: Run, valuesFor: (leaf: Leaf) => JsonValue[]): Trace {
  const { artifact, result } = run;
  const { space, target, labelPaths } = reader;
  const idOf = ({ segments, isKey }: Leaf | Change) => `${isKey} ${formatPointer(segments)}`;
  const targets = new Map(leavesOf(target.space, result).map((leaf) => [idOf(leaf), leaf]));
  const targetOf = (change: Change): Leaf | undefined => {
    const known = targets.get(idOf(change));
    if (known) return known;
    // Of a long list, only the ends are among the leaves at first.
    const spot = spotAt(target.space, result, change.segments);
    const leaf = change.isKey ? keyOf(spot) : spot;
    return leaf?.declared && isScalar(leaf.value) ? targets.set(idOf(change), leaf).get(idOf(change)) : undefined;
  };

  const sources = leavesOf(space, artifact);
  const variants = new Map<Leaf, Variant[]>();
  const flows: Flow[] = [];
  for (const from of sources) {
    if (from.value === undefined || labelPaths.includes(from.path) || !reaches(reader, artifact, from)) continue;
    const tried = [...new Set(valuesFor(from))].flatMap((input): Variant[] => {
      const varied = input === from.value ? undefined : withValue(artifact, from, input);
      if (varied === undefined || !space.accepts(varied) || !reaches(reader, varied, from)) return [];
      const outcome = reader.step(varied);
      if (!outcome.ok) return [];
      return [{ artifact: varied, result: outcome.value, input, changes: changesBetween(result, outcome.value) }];
    });
    if (tried.length > 0) variants.set(from, tried);

    const reached = new Map<Leaf, Sample[]>();
    for (const variant of isScalar(from.value) ? tried.filter(({ input }) => isScalar(input)) : []) {
      for (const change of variant.changes) {
        const to = targetOf(change);
        if (!to || !isScalar(to.value) || !isScalar(change.after)) continue;
        const samples = reached.get(to) ?? [
          { artifact, result, input: from.value, changes: [], from, to, output: to.value, at: to.segments },
        ];
        reached.set(to, samples);
        samples.push({ ...variant, from, to, output: change.after, at: change.at });
      }
    }
    for (const [to, samples] of reached) flows.push({ from, to, samples });
  }
  return { artifact, result, variants, flows, sources, targets: [...targets.values()] };
}

/** Whether the function gets the leaf as it is. What a model's transform does to it first is not the function's doing. */
function reaches(reader: Reader, artifact: JsonValue, { segments, isKey, value }: Leaf): boolean {
  if (reader.version.model === undefined || isKey || !isScalar(value)) return true;
  return valueAt(reader.parsed(artifact)?.value, segments) === valueAt(artifact, segments);
}

function withValue(artifact: JsonValue, { segments, isKey, value }: Leaf, input: JsonValue): JsonValue | undefined {
  if (!isKey) return replaced(artifact, segments, input);
  const map = valueAt(artifact, segments.slice(0, -1)) as JsonObject;
  if (typeof input !== "string" || Object.hasOwn(map, input)) return undefined;
  // A key such as "0" moves to the front of an object, which would change the place of every entry.
  if (/^\d+$/.test(input) && !/^\d+$/.test(`${value}`)) return undefined;
  const entries = Object.entries(map).map(([key, entry]) => [key === value ? input : key, entry]);
  return replaced(artifact, segments.slice(0, -1), Object.fromEntries(entries));
}
