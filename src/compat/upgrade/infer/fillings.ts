import { formatPointer } from "../../../json/pointer.js";
import { type ExactValue, isPlain } from "../../../json/value.js";
import type { Operation } from "../../../operations/operation.js";
import type { Path } from "../../../operations/path.js";
import { conjuncts } from "../../../view/parts.js";
import { impliedValues } from "../places.js";
import type { Planner } from "./planner.js";
import type { Nodes } from "./reading.js";

/** The `add` for a field that is now required, where the schemas say what its absence meant. */
export function fillings(path: Path, old: Nodes, next: Nodes, { solver }: Pick<Planner, "solver">): Operation[] {
  const [value] = impliedValues(conjuncts(old), conjuncts(next)) as ExactValue[];
  if (value === undefined || !isPlain(value) || !next.every((node) => solver.accepts(node, value))) return [];
  return [{ op: "add", path: formatPointer(path), value }];
}
