export const MAX_ISSUES = 20;

/** One reason why a value was not accepted. */
export interface Issue {
  /** A JSON Pointer to the part at fault. For a missing property, to where it belongs. */
  readonly path: string;
  /** For a schema, the keyword that failed. */
  readonly code: string;
  readonly message: string;
}

/** Why a schema rejects a value. */
export interface Diagnosis {
  /** At least one. */
  readonly issues: Issue[];
  /** The formats that some string missed. */
  readonly formats: readonly string[];
  /** Whether a `null` was rejected by a schema that says `nullable`, in a dialect where that means nothing. */
  readonly missedNullable: boolean;
}
