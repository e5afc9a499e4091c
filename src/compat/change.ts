import type { JsonValue } from "../json/value.js";
import type { SourceLocation } from "../schema/document.js";

/** Backward: new readers accept what old writers wrote. Forward: old readers accept what new writers write. */
export type Direction = "backward" | "forward";
export type Severity = "breaking" | "conditional" | "unknown" | "warning" | "info";
export type Bump = "none" | "patch" | "minor" | "major";

/** That writers never sent `property`, which they do not declare, in the object at `path` or its other uses. */
export interface Assumption {
  path: string;
  property: string;
}

/** The answer for one direction. A witness is valid for the writer and rejected by the reader. */
export type Outcome =
  | { verdict: "compatible" }
  | { verdict: "conditional"; witness: JsonValue; assumptions: Assumption[] }
  | { verdict: "unknown"; reason: string; location: SourceLocation }
  | { verdict: "breaking"; witness: JsonValue };

export type Verdict = Outcome["verdict"];

/** One finding. Its texts quote names and values from the schemas, so a reporter must escape them. */
export interface Change {
  /** The id of a rule in `RULES`. */
  rule: string;
  /**
   * `both` marks a semantic rule: it counts in every mode, whatever the verdicts are.
   * An undecided keyword has a direction, and makes that verdict `unknown`.
   */
  direction: Direction | "both";
  /** Within its direction: a forward break is `breaking` even where the mode lets it pass. */
  severity: Severity;
  /** A JSON Pointer into the document, with `*` for any item or name. Empty at the root. */
  path: string;
  message: string;
  fix?: string;
  /** A whole document. Under `both`, it is one that old writers may write and the new reader rejects. */
  witness?: JsonValue;
  /** Under `both` only: a document that new writers may write and the old reader rejects. */
  forwardWitness?: JsonValue;
  old?: SourceLocation;
  new?: SourceLocation;
  /** Twelve hex digits that survive reformatting and unrelated edits. */
  fingerprint: string;
  /** Where a shared definition's change also shows: further paths or, in a bundle, `Definition/path`. */
  uses?: string[];
  /** In a bundle, the definition that `path` and the witnesses belong to. */
  definition?: string;
  /**
   * In a bundle, marks a repeat of the named definition's finding, under the same fingerprint. It is there to
   * explain the verdict of a definition that uses that one; a report shows and counts only the original.
   */
  inheritedFrom?: string;
  /** The property names, for `field-renamed`. `path` ends in the old one. */
  rename?: { from: string; to: string };
  /** On a removal: the old side called it deprecated, with its `x-sunset` as written. */
  deprecated?: { sunset?: string };
  /** Stands for what was lost, wherever the edited subschema is used. */
  loss?: string;
  /** From `compare`, where a document has several inputs and outputs: which one, as in `input of search`. */
  subject?: string;
  /** In an API description: the operations that the change reaches. `message` names the first. */
  operations?: string[];
  /** In an API description: a whole request, response or message, as lines of text. `witness` is one value in it. */
  example?: string;
}

export interface Comparison {
  backward: Outcome;
  forward: Outcome;
  bump: Bump;
  changes: Change[];
}

/** One of the comparisons that two files give rise to. */
export interface NamedComparison extends Comparison {
  /** Ends in the name of the file, definition, tool or task. */
  name: string;
  /**
   * Callers write an `input` and read an `output`. `backward` and `forward` keep their meaning for both, so for an
   * output the direction that protects existing callers is `forward`; the policy functions see to that.
   */
  kind: "schema" | "definition" | "input" | "output";
  /**
   * Set where only one side has it. What was removed has lost its reader (or, as an output, its promise), so that
   * direction is `breaking`. What was added has no old writers or readers to break.
   */
  presence?: "added" | "removed";
  /** On the first comparison of an API description: how many operations the two sides have between them. */
  operations?: number;
}
