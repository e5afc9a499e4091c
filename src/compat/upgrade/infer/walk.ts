import { formatPointer } from "../../../json/pointer.js";
import type { Operation } from "../../../operations/operation.js";
import { overlap, type Path, pathOf } from "../../../operations/path.js";
import { interpreter } from "../../../operations/standard-interpreter.js";
import { Solver } from "../../../solver/solver.js";
import { keyOf, target } from "../../../view/parts.js";
import { type Aligned, Aligner } from "../../align/align.js";
import type { Pair } from "../../align/pair.js";
import { effectOf } from "../effects/index.js";
import { mayPass } from "../preimage/effect.js";
import { and } from "../preimage/logic.js";
import { Workshop } from "../preimage/workshop.js";
import type { Step } from "../step.js";
import { planCases } from "./cases.js";
import { planChildren } from "./children.js";
import { planFields } from "./fields.js";
import { draftsIn, loopsIn, operationsIn, type Plan, within } from "./plan.js";
import { type Planner, type Settled, SMALL_QUESTION } from "./planner.js";
import { planPresence } from "./presence.js";
import { type Nodes, valuesOf } from "./reading.js";
import { planReshaping } from "./reshape.js";
import { mapping, type Names, planUnit, respellings } from "./values.js";

/** Shared definitions multiply the paths to a place. What is not reached within these limits becomes a question. */
const MOST_VISITS = 20_000;
const MOST_OPERATIONS = 2000;

const NONE_SETTLED: Settled = { old: [], next: [] };

/** Walks the alignment of two schemas from the root down, so that each operation finds the names above it new. */
export class Walk implements Planner {
  readonly solver: Solver;
  readonly #aligner: Aligner;
  /** The values on the way here, by their subschemas. */
  readonly #open = new Set<string>();
  #openParts = new Set<Pair>();
  #visits = 0;

  constructor(readonly step: Step) {
    this.solver = new Solver([step.old, step.next], step.options);
    this.#aligner = new Aligner(this.solver);
  }

  aligned(pair: Pair): Aligned | undefined {
    return this.#aligner.aligned(pair);
  }

  planValue(pair: Pair, settled = NONE_SETTLED, names?: Names): Plan {
    const { old, next } = pair;
    const key = `${keyOf(old.map(target))} ${keyOf(next.map(target))}`;
    if (this.#open.has(key)) return [{ op: "loop", path: "", to: key }];
    if (++this.#visits > MOST_VISITS) return [];
    const unit = planUnit(old, next, names);
    if (old.length === 1 && next.length === 1 && this.#aligner.edits.isUntouched(old[0] as never, next[0] as never))
      return unit;

    this.#open.add(key);
    const respelling = mapping("", respellings(valuesOf(old), valuesOf(next)));
    const plan = [...unit, ...(planReshaping(old, next, this) ?? [...respelling, ...this.planParts(pair, settled)])];
    this.#open.delete(key);
    return plan.length - loopsIn(plan).length > MOST_OPERATIONS ? [] : recursing(key, plan);
  }

  planParts(pair: Pair, settled = NONE_SETTLED): Plan {
    const place = this.#openParts.has(pair) ? undefined : this.aligned(pair);
    if (place === undefined) return [];
    this.#openParts.add(pair);
    const [fields, settledHere] = planFields(place, settled, this);
    // A value further in may use this very pair again, which is then a recursion and no loop on the spot.
    const open = this.#openParts;
    this.#openParts = new Set();
    const own = [...fields, ...planPresence(place, planChildren(place, settledHere, this), this)];
    this.#openParts = open;
    const plan = planCases(place, own, settledHere, this);
    open.delete(pair);
    return plan;
  }

  carries(old: Nodes, operations: readonly Operation[], next: Nodes): boolean {
    const { preimage, hazards } = effectOf(operations, new Workshop(this.solver, this.step.nodeOf));
    const claim = preimage(and(...next)).must;
    return this.solver.solve([...old, mayPass(hazards)], [claim], SMALL_QUESTION).status === "empty";
  }
}

/** The plan for a value, repeated wherever the value is used within itself. */
function recursing(key: string, plan: Plan): Plan {
  const paths = loopsIn(plan).flatMap(({ to, path }) => (to === key && path !== "" ? [pathOf(path)] : []));
  const apart = paths.filter((path, index) => !paths.slice(0, index).some((other) => overlap(path, other)));
  const around = (through: readonly Path[], inner: Plan): Plan =>
    through.length > 0 ? within({ op: "recurse", path: "", through: through.map(formatPointer) }, inner) : inner;
  const operations = operationsIn(plan);
  // The operations find the paths as they were, and the answers as the operations leave them.
  const former = apart.map((path) => interpreter.follow(interpreter.invert(operations), path));
  return [
    ...around(former, operations),
    ...around(apart, draftsIn(plan)),
    ...loopsIn(plan).filter(({ to }) => to !== key),
  ];
}
