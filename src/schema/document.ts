import type { SourceLocation, TextPosition } from "./location.js";
import { jsonSchemaOf } from "./model.js";

export { formatLocation, type SourceLocation, type TextPosition } from "./location.js";

/** One parsed schema file, or one schema object handed to the library. */
export interface SchemaDocument {
  /** The absolute URI that relative references resolve against, unless the document has an `$id`. */
  readonly uri: string;
  /** What messages call it: usually the path as the user typed it. */
  readonly name: string;
  /** The parsed content. A number that a double would change is a `Decimal`. */
  readonly value: unknown;
  /** The pointer of `value` within its file, for a schema that is embedded in other JSON. */
  readonly base?: string | undefined;
  /** Where a pointer, or else its nearest ancestor, stands in the text. Absent where there is no text. */
  readonly locate?: ((pointer: string) => TextPosition | undefined) | undefined;
}

/** The base of schemas that have neither a file nor an `$id`. */
export const ANONYMOUS_BASE = "schemaferry:///";

/** A document for a schema that has no file. A model stands for its export. */
export function documentOf(schema: unknown, name = "schema"): SchemaDocument {
  return { uri: ANONYMOUS_BASE, name, value: jsonSchemaOf(schema, name) };
}

export function locationIn(document: SchemaDocument, pointer: string): SourceLocation {
  const inFile = (document.base ?? "") + pointer;
  return { file: document.name, pointer: inFile, ...document.locate?.(inFile) };
}
