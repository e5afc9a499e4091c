import { formatPointer } from "../../json/pointer.js";
import type { Operation, OperationName } from "../../operations/operation.js";
import { placesOf } from "./places.js";

export interface Declaration {
  /** Into the old document, with `*` for any item or key. Within a `recurse`, at the first use. */
  readonly path: string;
  readonly reason: string;
  readonly operation: Operation;
}

const MAY_LOSE: readonly OperationName[] = ["remove", "omit", "add", "map", "stringify", "entries", "case", "call"];
const MAY_REFUSE: readonly OperationName[] = ["refuse", "reserve", "scale", "call"];
const MAY_DO_BOTH: readonly OperationName[] = ["move", "unwrap", "parse", "index"];

/** What operations say, by a `reason`, that they may lose or refuse. */
export function declarationsOf(operations: readonly Operation[]): Record<"losses" | "refusals", Declaration[]> {
  const all = placesOf(operations).flatMap(({ operation, before }) =>
    operation.reason === undefined ? [] : { path: formatPointer(before), reason: operation.reason, operation },
  );
  const among = (names: readonly OperationName[]): Declaration[] =>
    all.filter(({ operation: { op } }) => names.includes(op) || MAY_DO_BOTH.includes(op));
  return { losses: among(MAY_LOSE), refusals: among(MAY_REFUSE) };
}
