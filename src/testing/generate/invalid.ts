import { oncePer } from "../../collections/once.js";
import type { JsonValue } from "../../json/value.js";
import { copyOf } from "../../json/value.js";
import { SchemaError } from "../../schema/error.js";
import { type Assertions, derive, locationOf, revise, type SchemaNode } from "../../schema/node.js";
import { ANY_TYPE, OBJECT, typeOf } from "../../schema/types.js";
import type { Space } from "../space/space.js";
import { replaced, type Spot, spotsOf } from "../space/spots.js";
import { drawSmall } from "./find.js";
import { LOWER_BOUNDS, neighbours, toDouble, UPPER_BOUNDS } from "./numbers.js";
import { UNDECLARED_NAMES } from "./objects.js";
import { pick, type Random } from "./random.js";
import { COUNTS, LARGEST, ofSize } from "./sizes.js";

const SWITCHES = [
  "values",
  "multipleOf",
  "pattern",
  "format",
  "contains",
  "maxContains",
  "uniqueItems",
  "propertyNames",
  "dependentRequired",
  "not",
  "oneOf",
] as const;

const ATTEMPTS = 40;

/** Gives values for a spot that break one keyword, the nearest to valid first. */
type Violation = (spot: Spot, here: Space) => (JsonValue | undefined)[];

/** Spoils a valid artifact in one place, so that it only just fails its schema. */
export function spoil(space: Space, artifact: JsonValue, random: Random): JsonValue {
  const options = spotsOf(space, artifact).flatMap((spot) => {
    const here = spot.value === undefined ? spot.space : spot.space.around(spot.value);
    return here.nodes.flatMap(violationsOf).map((violation) => ({ spot, here, violation }));
  });
  for (let attempt = 0; attempt < ATTEMPTS && options.length > 0; attempt++) {
    const { spot, here, violation } = pick(random, options);
    for (const part of violation(spot, here)) {
      if (part === undefined) continue;
      const spoilt = replaced(artifact, spot.segments, part);
      if (!space.accepts(spoilt)) return copyOf(spoilt);
    }
  }
  const { solver, anything } = space.universe;
  const solution = solver.solve([anything], [derive(anything, { allOf: space.given })]);
  if (solution.status === "found") return copyOf(solution.value);
  if (solution.status === "unknown")
    throw new SchemaError(solution.location, `no invalid value was found: ${solution.reason}`);
  throw new SchemaError(locationOf(anything), "the schema accepts every JSON value, so there is no invalid one");
}

const violationsOf = oncePer((node: SchemaNode): Violation[] => [...violations(node)]);

function* violations(node: SchemaNode): Iterable<Violation> {
  const failing = derive(node, { not: node });
  const relaxing = (changes: Assertions, demand: Assertions = {}): Violation => {
    const nodes = [revise(node, changes), derive(node, demand), failing];
    return (_, { universe }) => {
      const space = universe.space(...nodes);
      return [demand.types === undefined ? space.smallest : drawSmall(space, 1)];
    };
  };
  if (node.types !== ANY_TYPE) yield relaxing({ types: ANY_TYPE });
  for (const keyword of SWITCHES) if (node[keyword] !== undefined) yield relaxing({ [keyword]: undefined });
  for (const keyword of [...LOWER_BOUNDS, ...UPPER_BOUNDS]) {
    const bound = node[keyword];
    if (bound !== undefined) yield (_, here) => neighbours(here, toDouble(bound));
  }
  for (const [type, count] of COUNTS) {
    for (const [keyword, step] of [
      [`min${count}`, -1],
      [`max${count}`, 1],
    ] as const) {
      const size = (node[keyword] ?? Infinity) + step;
      if (size >= 0 && size <= LARGEST[count]) yield relaxing({ [keyword]: undefined }, ofSize(type, size));
    }
  }
  const editing =
    (name: string, part: JsonValue | undefined): Violation =>
    ({ value }) =>
      value !== undefined && typeOf(value) === OBJECT ? [replaced(value, [name], part)] : [];
  for (const name of node.required ?? []) yield editing(name, undefined);
  if (node.additionalProperties) yield editing(UNDECLARED_NAMES[0] as string, null);
}
