/** One reason why a value was not accepted. */
export interface Issue {
  /** A JSON Pointer to the part at fault. For a missing property, to where it belongs. */
  readonly path: string;
  /** For a schema, the keyword that failed. */
  readonly code: string;
  readonly message: string;
}
