import type { JsonValue } from "../../json/value.js";
import type { Operation } from "../../operations/operation.js";
import type { Assumption } from "../change.js";

export interface Proved {
  verdict: "proved";
  /** Under `writers: "declared"`, the undeclared properties that old writers are taken not to send. */
  assumptions?: Assumption[];
}

export interface Fails {
  verdict: "fails";
  /**
   * `misfit`: the new schema rejects the result. `refusal`: an operation with no `reason` refuses the witness.
   * `collapse`: it has the same result as `other`. `unit`: a number in it is not converted by its unit's factor.
   */
  cause: "misfit" | "refusal" | "collapse" | "unit";
  /** A valid old document. The operations were run on it. */
  witness: JsonValue;
  other?: JsonValue;
  result?: JsonValue;
  /** Into the result for a misfit, and otherwise into the witness. */
  path: string;
  /** Absent where what is wrong is that no operation works on the place. */
  operation?: Operation;
  message: string;
}

export interface Unknown {
  verdict: "unknown";
  reason: string;
  /** The one that could not be cleared, where the doubt is about one. */
  operation?: Operation;
  /** Set where all is proved but the functions that `call` runs at these places of the old document. */
  provedExcept?: string[];
}

export type UpgradeProof = Proved | Fails | Unknown;

/** One claim of a proof: `undefined` where it holds. */
export type Objection = Fails | Unknown | undefined;

export const unknown = (reason: string, operation?: Operation): Unknown => ({
  verdict: "unknown",
  reason,
  ...(operation && { operation }),
});

/** `"move" from /a` or `"map" at /a`. */
export function nameOf(operation: Operation): string {
  const place = operation.op === "move" ? `from ${operation.from || "the root"}` : `at ${operation.path || "the root"}`;
  return `"${operation.op}" ${place}`;
}
