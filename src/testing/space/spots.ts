import { appendPointer, childAt, parsePointer, type Segment } from "../../json/pointer.js";
import { isJsonObject, type JsonValue, setOwn } from "../../json/value.js";
import { applicable } from "../../schema/node.js";
import { isData } from "./declared.js";
import type { Space } from "./space.js";

/** One place in one artifact. */
export interface Spot {
  readonly segments: readonly Segment[];
  /** A JSON Pointer with `*` for any item or map key. */
  readonly path: string;
  /** What may stand here while the rest of the artifact takes the same branches. */
  readonly space: Space;
  /** Absent for a declared property that the artifact leaves out. */
  readonly value: JsonValue | undefined;
  /** False for a key that the schema only tolerates. */
  readonly declared: boolean;
  /** The spot that holds this one, and the space around its value. */
  readonly above?: { readonly spot: Spot; readonly here: Space };
}

export function rootSpot(space: Space, value: JsonValue): Spot {
  return { segments: [], path: "", space, value, declared: true };
}

/** The spot one step below `spot`, where `here` is the space around its value. */
export function spotBelow(spot: Spot, here: Space, segment: Segment, value: JsonValue | undefined): Spot {
  const declared = typeof segment === "number" || isData(here, segment);
  return {
    segments: [...spot.segments, segment],
    path: appendPointer(
      spot.path,
      typeof segment === "string" && (here.names.has(segment) || !declared) ? segment : "*",
    ),
    space: here.child(segment),
    value,
    declared: declared && spot.declared,
    above: { spot, here },
  };
}

export function spotAt(space: Space, whole: JsonValue, segments: readonly Segment[]): Spot {
  return segments.reduce(
    (spot, segment) =>
      spotBelow(spot, spot.space.around(spot.value ?? null), segment, childAt(spot.value, segment) as JsonValue),
    rootSpot(space, whole),
  );
}

/** The spot that a pointer leads to in any value, valid or not, as if that took every branch. */
export function spotAlong(space: Space, pointer: string): Spot {
  return (parsePointer(pointer) ?? []).reduce(
    (spot, segment) => {
      const here = space.of(applicable(spot.space.given));
      const isIndex = /^\d{1,9}$/.test(segment) && here.nodes.some((node) => node.items ?? node.prefixItems);
      return spotBelow(spot, here, isIndex ? Number(segment) : segment, undefined);
    },
    rootSpot(space, null),
  );
}

/** Whether a place is `outer`, or lies below it. */
export function isWithin(segments: readonly Segment[], outer: readonly Segment[]): boolean {
  return outer.every((segment, depth) => segments[depth] === segment);
}

export function isLeaf({ value }: Spot): boolean {
  return typeof value !== "object" || value === null || Object.keys(value).length === 0;
}

/** Whether the object that holds a spot must have it. */
export function isRequired({ above, segments }: Spot): boolean {
  return above === undefined || above.here.required.has(segments.at(-1) as string);
}

/** The way to a spot without its turns through a recursive schema: `/kids/0/kids/1/name` is `/name`. */
export function unwound(spot: Spot): Spot[] {
  if (spot.above === undefined) return [];
  const way = unwound(spot.above.spot);
  const records = spot.above.here.nodes.filter((node) => node.properties);
  const turn = way.findIndex(({ above }) => records.some((node) => above?.here.nodes.includes(node)));
  return [...(turn < 0 ? way : way.slice(0, turn)), spot];
}

/** Whether the way to a spot takes a turn through a recursive schema. */
export function isTurn(spot: Spot): boolean {
  return unwound(spot).length < spot.segments.length;
}

/** The one path of a place at every depth of a recursive schema. */
export function unwoundPath(spot: Spot): string {
  return unwound(spot).reduce((whole, { path }) => whole + path.slice(path.lastIndexOf("/")), "");
}

/** Whether a path with `*` for any item or key leads to a spot, at any depth of a recursive schema. */
export function isNamedBy(path: string, spot: Spot): boolean {
  const steps = parsePointer(path) ?? [];
  return [spot.segments, unwound(spot).map(({ segments }) => segments.at(-1))].some(
    (segments) =>
      steps.length === segments.length &&
      steps.every((step, index) => step === "*" || step === String(segments[index])),
  );
}

/** A spot, and those that hold it up to the root. */
export function ancestry(spot: Spot): Spot[] {
  return spot.above ? [spot, ...ancestry(spot.above.spot)] : [spot];
}

/** The spots of a valid artifact, the shallowest first. Of a long array only both ends are listed. */
export function spotsOf(space: Space, artifact: JsonValue): Spot[] {
  const spots = [rootSpot(space, artifact)];
  for (const spot of spots) {
    const { value } = spot;
    if (typeof value !== "object" || value === null) continue;
    const here = spot.space.around(value);
    if (isJsonObject(value)) {
      for (const name of new Set([...Object.keys(value), ...here.names])) {
        spots.push(spotBelow(spot, here, name, Object.hasOwn(value, name) ? value[name] : undefined));
      }
    } else {
      for (const [index, item] of value.entries()) {
        if (index < 16 || index === value.length - 1) spots.push(spotBelow(spot, here, index, item));
      }
    }
  }
  return spots;
}

/** `whole` with another value in one place, or with none there. What is unchanged is shared. */
export function replaced(whole: JsonValue, segments: readonly Segment[], value: JsonValue | undefined): JsonValue {
  const [segment, ...rest] = segments;
  if (segment === undefined) return value ?? null;
  const inner = rest.length === 0 ? value : replaced((whole as never)[segment], rest, value);
  if (Array.isArray(whole)) return whole.toSpliced(segment as number, 1, ...(inner === undefined ? [] : [inner]));
  const copy = { ...(whole as Record<string, JsonValue>) };
  if (inner === undefined) delete copy[segment];
  else setOwn(copy, segment as string, inner);
  return copy;
}
