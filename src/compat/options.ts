import type { JsonValue } from "../json/value.js";
import type { SchemaDocument } from "../schema/document.js";
import type { SchemaSet } from "../schema/schema-set.js";

/** One side of a comparison: a file, within the documents of its revision. */
export interface Side {
  set: SchemaSet;
  document: SchemaDocument;
  /** `/$defs/Name` or an anchor. With one, the side is that part and nothing else. */
  fragment?: string | undefined;
  /** Reads an object as a schema even where it looks like plain data. */
  isSchema?: boolean | undefined;
}

/**
 * What old writers are known to have written: a fixture, a stored record, or an earlier version of the schema.
 * Where it shows a document that the old schema accepts and the new one rejects, `conditional` becomes `breaking`.
 * `source` names it in the finding, as in `fixture full.json` or `version 1.0.0`.
 */
export type Evidence = { source: string; value: JsonValue } | { source: string; earlier: Side };

export interface ComparisonOptions {
  /** `any` lets writers send properties that they never declared, so that nothing is `conditional`. */
  writers?: "declared" | "any" | undefined;
  /** The solver's steps for one pair of schemas. */
  budget?: number | undefined;
  /** Applies to root schemas. */
  evidence?: readonly Evidence[] | undefined;
  /** What the comparisons' names start with. The new document's name by default. */
  name?: string | undefined;
  /** Goes into every fingerprint, to keep like findings apart: a file's path, or a contract's type. */
  scope?: string | undefined;
}
