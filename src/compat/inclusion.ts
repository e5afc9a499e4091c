import type { JsonValue } from "../json/value.js";
import type { SchemaOptions } from "../schema/options.js";
import { compileSchema } from "../schema/schema-set.js";
import { Solver, type SolverOptions } from "../solver/solver.js";

export interface InclusionOptions extends SchemaOptions, SolverOptions {}

export type Inclusion =
  { verdict: "compatible" } | { verdict: "breaking"; witness: JsonValue } | { verdict: "unknown"; reason: string };

/**
 * Whether `reader` accepts every document that `writer` does. `compatible` is a proof, and `breaking` comes with a
 * document that the writer accepts and the reader rejects. Throws a `SchemaError` for a schema that cannot be read.
 */
export function checkInclusion(writer: unknown, reader: unknown, options: InclusionOptions = {}): Inclusion {
  const written = compileSchema(writer, options, "writer");
  const read = compileSchema(reader, options, "reader");
  const solution = new Solver([written, read], options).solve([written], [read]);
  if (solution.status === "empty") return { verdict: "compatible" };
  if (solution.status === "found") return { verdict: "breaking", witness: solution.value };
  return { verdict: "unknown", reason: solution.reason };
}
