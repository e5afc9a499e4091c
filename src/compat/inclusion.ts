import { isJsonObject, type JsonValue } from "../json/value.js";
import { documentOf, locationIn, type SchemaDocument } from "../schema/document.js";
import { SchemaError } from "../schema/error.js";
import { MAX_SCHEMA_DEPTH } from "../schema/limits.js";
import type { SchemaNode } from "../schema/node.js";
import type { SchemaOptions } from "../schema/options.js";
import { SchemaSet } from "../schema/schema-set.js";
import { solveInclusion } from "../solver/inclusion.js";
import { Solver, type SolverOptions } from "../solver/solver.js";
import { withRefinements } from "./models/refinements.js";
import { classifyInput } from "./recognize.js";
import { unreadReason } from "./semantic/findings.js";
import { UNREAD_KEYWORDS } from "./semantic/unread.js";

export interface InclusionOptions extends SchemaOptions, SolverOptions {}

export type Inclusion =
  { verdict: "compatible" } | { verdict: "breaking"; witness: JsonValue } | { verdict: "unknown"; reason: string };

/**
 * Whether `reader` accepts every document that `writer` does. `compatible` is a proof, and `breaking` comes with a
 * document that the writer accepts and the reader rejects. Throws a `SchemaError` for a schema that cannot be read.
 */
export function checkInclusion(writer: unknown, reader: unknown, options: InclusionOptions = {}): Inclusion {
  const [written, read] = [schemaDocument(writer, "writer"), schemaDocument(reader, "reader")];
  const solution = solveInclusion(written, read, options);
  if (solution.status === "found") return { verdict: "breaking", witness: solution.value };
  const reason = solution.status === "unknown" ? solution.reason : doubtOf(written, read, options);
  return reason === undefined ? { verdict: "compatible" } : { verdict: "unknown", reason };
}

/** Why a proof falls short, if the reader has a constraint that the solver does not read. */
function doubtOf(writer: SchemaDocument, reader: SchemaDocument, options: InclusionOptions): string | undefined {
  const { resources = {} } = options;
  const others = resources instanceof Map ? [...resources.values()] : Object.values(resources);
  if (!mentionsUnreadKeyword([reader.value, ...others])) return undefined;
  const [written, read] = [new SchemaSet(options).compile(writer), new SchemaSet(options).compile(reader)];
  return unreadReason(written, read, new Solver([written, read], options));
}

/** Far cheaper than compiling, which the solver does only for the parts that differ. */
function mentionsUnreadKeyword(value: unknown, depth = 0): boolean {
  if (typeof value !== "object" || value === null) return false;
  if (depth > MAX_SCHEMA_DEPTH) return true;
  if (Array.isArray(value)) return value.some((item) => mentionsUnreadKeyword(item, depth + 1));
  for (const key in value) {
    const held = (value as Record<string, unknown>)[key];
    if (UNREAD_KEYWORDS.has(key) || (typeof held === "object" && mentionsUnreadKeyword(held, depth + 1))) return true;
  }
  return false;
}

export function compileOne(schema: unknown, options: SchemaOptions, name: string): SchemaNode {
  return new SchemaSet(options).compile(schemaDocument(schema, name));
}

/** Takes a schema or a model, and refuses any other input, which would read as a schema that accepts anything. */
function schemaDocument(schema: unknown, name: string): SchemaDocument {
  const document = documentOf(withRefinements(schema, name), name);
  const { kind, noun } = classifyInput(document.value, true);
  if (kind === "schema" || !isJsonObject(document.value)) return document;
  const remedy =
    kind === "data"
      ? 'If it is one, give it a "$schema"'
      : kind === "unread"
        ? "Pass one schema from it"
        : "Use compare";
  throw new SchemaError(locationIn(document, ""), `this is ${noun}, not one schema. ${remedy}`);
}
