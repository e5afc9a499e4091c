import type { JsonValue } from "../../json/value.js";
import { copyOf } from "../../json/value.js";
import { SchemaError } from "../../schema/error.js";
import { locationOf } from "../../schema/node.js";
import type { Solution } from "../../solver/solver.js";
import type { Space } from "../space/space.js";
import { drawOf } from "./draw.js";
import { pick, type Random, seeded } from "./random.js";

const SIZES = [4, 12, 12, 30, 30, 30, 60, 150];

/** Draws values of a whole schema's space, in many sizes. It is an error that there is none. */
export function samplerOf(space: Space): (random: Random) => JsonValue {
  // A drawn value shows that there are any, at less cost than the solver does.
  if (drawSmall(space, 1) === undefined) someValue(space);
  return (random) => {
    const drawn = drawOf(space)(random, pick(random, SIZES));
    return drawn === undefined ? copyOf(someValue(space)) : drawn;
  };
}

/** The solver's answer or, where it has none, a drawn value. */
export function find(space: Space): Solution {
  const solution = space.solve();
  if (solution.status !== "unknown") return solution;
  const value = drawSmall(space, 20);
  return value === undefined ? solution : { status: "found", value };
}

/** A value of a whole schema's space. It is an error that there is none, or that none is found. */
export function someValue(space: Space): JsonValue {
  const solution = find(space);
  if (solution.status === "found") return solution.value;
  if (solution.status === "unknown") {
    throw new SchemaError(solution.location, `no valid value was found, though there may be one (${solution.reason})`);
  }
  const [root = space.universe.anything] = space.given;
  throw new SchemaError(locationOf(root), "the schema is unsatisfiable: no JSON value is valid under it");
}

/** The same small drawn value at every call. Long strings and lists are built faster than they are solved for. */
export function drawSmall(space: Space, attempts: number): JsonValue | undefined {
  const random = seeded(0);
  for (let size = 0; size < attempts; size++) {
    const value = drawOf(space)(random, size);
    if (value !== undefined) return value;
  }
  return undefined;
}
