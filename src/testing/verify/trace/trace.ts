import { formatPointer, type Segment, valueAt } from "../../../json/pointer.js";
import type { JsonObject, JsonValue } from "../../../json/value.js";
import { replaced } from "../../space/spots.js";
import type { Reader } from "../reader.js";
import { type Change, changesBetween } from "./changes.js";
import { isScalar, keyOf, type Leaf, leavesOf, spotAt } from "./leaves.js";

/** An artifact, and what one step makes of it. */
export interface Run {
  readonly artifact: JsonValue;
  readonly result: JsonValue;
}

/** A run with another value in one place. */
export interface Variant extends Run {
  readonly input: JsonValue;
  readonly changes: readonly Change[];
}

export interface Sample extends Run {
  readonly input: JsonValue;
  readonly output: JsonValue;
  /** Where the output is in the result. */
  readonly at: readonly Segment[];
}

/** That a leaf of the result changes with a leaf of the artifact. The first sample is the traced run itself. */
export interface Flow {
  readonly from: Leaf;
  readonly to: Leaf;
  readonly samples: [Sample, ...Sample[]];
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
export function traceOf(reader: Reader, { artifact, result }: Run, valuesFor: (leaf: Leaf) => JsonValue[]): Trace {
  const { space, target, labelPaths } = reader;
  const idOf = ({ segments, isKey }: Pick<Leaf, "segments" | "isKey">) => `${isKey} ${formatPointer(segments)}`;
  const targets = new Map(leavesOf(target.space, result).map((leaf) => [idOf(leaf), leaf]));
  const variants = new Map<Leaf, Variant[]>();
  const flows: Flow[] = [];
  const sources = leavesOf(space, artifact);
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

    const reached = new Map<Leaf, Flow>();
    for (const { changes, ...variant } of isScalar(from.value) ? tried : []) {
      for (const { after: output, at, ...change } of isScalar(variant.input) ? changes : []) {
        const to = targets.get(idOf(change)) ?? farItem(reader, result, change);
        if (to === undefined || !isScalar(to.value) || !isScalar(output)) continue;
        targets.set(idOf(change), to);
        const own = { artifact, result, input: from.value, output: to.value, at: to.segments };
        const flow = reached.get(to) ?? { from, to, samples: [own] };
        flow.samples.push({ ...variant, output, at });
        reached.set(to, flow);
      }
    }
    flows.push(...reached.values());
  }
  return { artifact, result, variants, flows, sources, targets: [...targets.values()] };
}

/** Of a long list, only the ends are among the leaves at first. */
function farItem(
  { target }: Reader,
  result: JsonValue,
  { segments, isKey }: Pick<Change, "segments" | "isKey">,
): Leaf | undefined {
  const spot = spotAt(target.space, result, segments);
  return isKey ? keyOf(spot) : spot.declared ? spot : undefined;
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
  const entries = Object.entries(map).map(([key, entry]) => [key === value ? input : key, entry]);
  return replaced(artifact, segments.slice(0, -1), Object.fromEntries(entries));
}
