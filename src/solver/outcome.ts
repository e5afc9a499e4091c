import type { ExactValue } from "../json/value.js";
import type { SchemaNode } from "../schema/node.js";

/** The keyword that a term was first made from. */
export interface Origin {
  readonly node: SchemaNode;
  /** Absent for a term that joins all the keywords of the node. */
  readonly keyword: string | undefined;
}

export interface Unknown {
  readonly status: "unknown";
  readonly origin: Origin | undefined;
  readonly cause: string;
}

/** The answer to "is there a value in this set?". `empty` is a proof. */
export type Outcome = { readonly status: "found"; readonly value: ExactValue } | { readonly status: "empty" } | Unknown;

export const EMPTY: Outcome = { status: "empty" };

export function found(value: ExactValue): Outcome {
  return { status: "found", value };
}

export function unknown(origin: Origin | undefined, cause: string): Unknown {
  return { status: "unknown", origin, cause };
}

/** A witness may hold this many values, nested this deep. */
export const MAX_WITNESS_SIZE = 2_000_000;
export const MAX_WITNESS_DEPTH = 500;
export const TOO_LARGE = "a document that shows the difference would be too large to write down";
export const NOT_A_DOUBLE = "only a number that a double cannot hold would show the difference";
