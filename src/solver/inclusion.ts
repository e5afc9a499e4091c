import type { SchemaDocument } from "../schema/document.js";
import type { SchemaOptions } from "../schema/options.js";
import { SchemaSet } from "../schema/schema-set.js";
import { compileVersions } from "../schema/versions.js";
import { DEFAULT_BUDGET, type Solution, Solver, type SolverOptions } from "./solver.js";

/** Steps that cost about as much as compiling a large schema and matching its shapes. */
const FIRST_TRY = 200_000;

/**
 * Looks for a value that the writer accepts and the reader rejects. The first try leaves the unchanged parts closed. It
 * cannot see that a changed part equals one of those, so a question that it leaves open is asked again in full.
 */
export function solveInclusion(
  writer: SchemaDocument,
  reader: SchemaDocument,
  options: SchemaOptions & SolverOptions,
): Solution {
  const [old, next] = compileVersions(writer, reader, options);
  const solver = new Solver(old === next ? [] : [old, next], options);
  if (old === next) return { status: "empty" };
  const budget = Math.min(FIRST_TRY, options.budget ?? DEFAULT_BUDGET);
  const solution = solver.solve([old], [next], budget);
  if (solution.status !== "unknown") return solution;
  const [written, read] = [new SchemaSet(options).compile(writer), new SchemaSet(options).compile(reader)];
  return new Solver([written, read], options).solve([written], [read]);
}
