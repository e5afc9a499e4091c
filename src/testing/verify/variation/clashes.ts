import { isJsonObject, type JsonObject, type JsonValue } from "../../../json/value.js";
import { applicable } from "../../../schema/node.js";
import { OBJECT } from "../../../schema/types.js";
import { patternsOf } from "../../../view/children.js";
import { drawOf, TYPES } from "../../generate/draw.js";
import { keySpace } from "../../generate/objects.js";
import { seeded } from "../../generate/random.js";
import { declaredPart, isMap } from "../../space/declared.js";
import type { Space } from "../../space/space.js";
import { replaced, type Spot, spotsOf } from "../../space/spots.js";
import type { Reader } from "../reader.js";

/** A key that nothing else has, by which a map's entries are found again after an upgrader has moved them. */
const TRACER = "tracer";
/** Up to this many keys of one map each get all the edges of an entry. */
const FEW = 8;

/**
 * A map's keys are free, so a writer may have used one that a later schema gives a meaning. These are the maps at a
 * spot with each such key: one list for each key, of values that suit its new meaning and values that do not.
 */
export function clashesAt(
  reader: Reader,
  artifact: JsonValue,
  spot: Spot,
  edgesOf: (space: Space) => JsonValue[],
): JsonObject[][] {
  if (!(spot.space.types & OBJECT)) return [];
  return [spot.space, ...spot.space.branches].flatMap((branch) => {
    const map = branch.ofType(OBJECT);
    const base = isMap(map) ? map.smallest : undefined;
    // A union of records names no property either, until a value takes a branch.
    if (base === undefined || !isJsonObject(base) || !isMap(map.around(base))) return [];
    const key = keySpace(map).accepts(TRACER) ? TRACER : drawOf(keySpace(map))(seeded(0), 0);
    if (typeof key !== "string") return [];
    const traced = replaced(artifact, spot.segments, { ...base, [key]: map.child(key).smallest ?? null });
    const clashes = destinations(reader, traced, key).flatMap((destination) =>
      namesOf(destination).flatMap((name) => (map.names.has(name) ? [] : { name, later: destination.child(name) })),
    );
    return clashes.map(({ name, later }) => {
      const values = [...valuesFor(map.child(name), later), ...(clashes.length <= FEW ? edgesOf(map.child(name)) : [])];
      return [base, ...values.map((value) => ({ ...base, [name]: value }))];
    });
  });
}

/** What the later steps and the normalized schema ask of the objects that have `key`, branch by branch. */
function destinations(reader: Reader, artifact: JsonValue, key: string): Space[] {
  if (!reader.space.accepts(artifact)) return [];
  const outcome = reader.read(artifact);
  const spots = [
    ...reader.stages(artifact).flatMap((stage, index) => (index > 0 ? spotsOf(stage.reader.space, stage.input) : [])),
    ...(outcome.ok ? spotsOf(reader.normalized, outcome.value) : []),
  ];
  const holders = spots.filter(({ value = null }) => isJsonObject(value) && Object.hasOwn(value, key));
  const nodes = applicable(holders.flatMap(({ space }) => space.given));
  const spelling = nodes.filter((node) => node.properties ?? node.patternProperties);
  return spelling.map((node) => reader.space.universe.space(node));
}

/** The declared names, and one for each pattern. */
function namesOf(space: Space): string[] {
  const patterns = patternsOf(space.nodes);
  const matches = patterns.map((pattern) => keySpace(space).and(space.universe.demand({ pattern })).smallest);
  return [...space.names, ...matches.filter((name) => typeof name === "string")];
}

function valuesFor(old: Space, later: Space): JsonValue[] {
  const { solver, anything } = old.universe;
  const types = TYPES.filter((type) => type & old.types).map((type) => old.ofType(type));
  const misfits = types.flatMap(({ given }) => later.given.map((node) => solver.solve([anything, ...given], [node])));
  const both = old.and(...later.given);
  return [
    ...misfits.map((solution) => (solution.status === "found" ? declaredPart(old, solution.value) : undefined)),
    ...[...types, both].map((space) => space.smallest),
    ...[old, both].flatMap((space) => [1, 2, 3].map((seed) => drawOf(space)(seeded(seed), 4))),
  ].filter((value) => value !== undefined);
}
