import { isJsonObject, type JsonValue } from "../json/value.js";
import { documentOf, locationIn } from "../schema/document.js";
import { SchemaError } from "../schema/error.js";
import type { SchemaNode } from "../schema/node.js";
import type { SchemaOptions } from "../schema/options.js";
import { SchemaSet } from "../schema/schema-set.js";
import { Solver, type SolverOptions } from "../solver/solver.js";
import { withRefinements } from "./models/refinements.js";
import { classifyInput } from "./recognize.js";

export interface InclusionOptions extends SchemaOptions, SolverOptions {}

export type Inclusion =
  { verdict: "compatible" } | { verdict: "breaking"; witness: JsonValue } | { verdict: "unknown"; reason: string };

/**
 * Whether `reader` accepts every document that `writer` does. `compatible` is a proof, and `breaking` comes with a
 * document that the writer accepts and the reader rejects. Throws a `SchemaError` for a schema that cannot be read.
 */
export function checkInclusion(writer: unknown, reader: unknown, options: InclusionOptions = {}): Inclusion {
  const written = compileOne(writer, options, "writer");
  const read = compileOne(reader, options, "reader");
  const solution = new Solver([written, read], options).solve([written], [read]);
  if (solution.status === "empty") return { verdict: "compatible" };
  if (solution.status === "found") return { verdict: "breaking", witness: solution.value };
  return { verdict: "unknown", reason: solution.reason };
}

/** Compiles a schema or a model, and refuses any other input, which would read as a schema that accepts anything. */
export function compileOne(schema: unknown, options: SchemaOptions, name: string): SchemaNode {
  const document = documentOf(withRefinements(schema, name), name);
  const { kind, noun } = classifyInput(document.value, true);
  if (kind === "schema" || !isJsonObject(document.value)) return new SchemaSet(options).compile(document);
  const remedy =
    kind === "data"
      ? 'If it is one, give it a "$schema"'
      : kind === "unread"
        ? "Pass one schema from it"
        : "Use compare";
  throw new SchemaError(locationIn(document, ""), `this is ${noun}, not one schema. ${remedy}`);
}
