import type { JsonValue } from "../../json/value.js";
import { SchemaError } from "../../schema/error.js";
import { locationOf } from "../../schema/node.js";
import type { Solution } from "../../solver/solver.js";
import type { Space } from "../space/space.js";
import { drawOf } from "./draw.js";
import { seeded } from "./random.js";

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
