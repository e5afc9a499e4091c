import type { JsonValue } from "../../json/value.js";
import type { Transform } from "../../operations/kind.js";
import type { Operation } from "../../operations/operation.js";
import { isRefusal, type Refusal } from "../../operations/refusal.js";
import { interpreter } from "../../operations/standard-interpreter.js";
import type { SchemaNode } from "../../schema/node.js";
import { type Solution, Solver } from "../../solver/solver.js";
import { Positions } from "../assumption/positions.js";
import { Restriction } from "../assumption/restriction.js";
import type { Assumption } from "../change.js";
import { effectOf } from "./effects/index.js";
import { type Stop, wayToMisfit } from "./misfit.js";
import { type Place, placesOf } from "./places.js";
import type { Bounds } from "./preimage/bounds.js";
import { type Effect, mayPass } from "./preimage/effect.js";
import { ANYTHING, and } from "./preimage/logic.js";
import { Workshop } from "./preimage/workshop.js";
import type { Step } from "./step.js";
import { bansOnUndeclared } from "./undeclared.js";

const MOST_ROUNDS = 30;

export type Run = { result: JsonValue } | { refusal: Refusal } | { thrown: unknown };

/** A list of operations between the schemas of a step. It asks the solver what they make of the old documents. */
export class Upgrade {
  readonly effect: Effect;
  /** The documents whose result the new schema accepts. */
  readonly fitting: Bounds;
  /** At least the documents that no operation refuses. */
  readonly carried: SchemaNode;
  readonly solver: Solver;
  /** What the answers so far took for granted under `writers: "declared"`. */
  readonly assumptions: Assumption[] = [];
  readonly #upgrade: Transform;
  readonly #positions: Positions;
  #places: Place[] | undefined;

  /** Throws `Undecided`. */
  constructor(
    readonly step: Step,
    readonly operations: readonly Operation[],
  ) {
    const { old, next, nodeOf, options } = step;
    this.effect = effectOf(operations, new Workshop(new Solver([]), nodeOf));
    this.fitting = this.effect.preimage(next);
    this.carried = mayPass(this.effect.hazards);
    this.solver = new Solver([old, this.fitting.must, this.carried], options);
    this.#positions = new Positions(this.solver);
    this.#upgrade = interpreter.upgrader(
      operations,
      (condition) => (value) => this.solver.accepts(nodeOf(condition), value as JsonValue),
    );
  }

  get places(): readonly Place[] {
    this.#places ??= placesOf(this.operations, this.step);
    return this.#places;
  }

  run(document: JsonValue): Run {
    try {
      return { result: this.#upgrade(document) as JsonValue };
    } catch (thrown) {
      return isRefusal(thrown) ? { refusal: thrown } : { thrown };
    }
  }

  /** The result of a document, and the way to its fault, where the new schema rejects it. */
  misfitOf(document: JsonValue): { result: JsonValue; way: Stop[] } | undefined {
    const [run, { next }] = [this.run(document), this.step];
    if (!("result" in run) || this.solver.accepts(next, run.result)) return undefined;
    return { result: run.result, way: wayToMisfit(next, run.result, this.solver) };
  }

  /** An old document that meets `given` and not `claim`, from the writers that the options name. */
  counterexample(given: SchemaNode, claim: SchemaNode): Solution {
    const isDeclared = this.step.options.writers === "declared";
    return this.#search(given, claim, isDeclared ? this.assumptions : undefined);
  }

  /** The same, among the documents that have no property that the old schema does not declare. */
  declaredCounterexample(given: SchemaNode, claim: SchemaNode): Solution {
    let [narrowed, solution] = [given, this.#search(given, claim, [])];
    for (let round = 0; round < MOST_ROUNDS && solution.status === "found"; round++) {
      const bans = bansOnUndeclared(this.step.old, solution.value);
      if (bans.length === 0) break;
      narrowed = and(narrowed, ...bans);
      solution = this.#search(narrowed, claim, []);
    }
    return solution;
  }

  #search(given: SchemaNode, claim: SchemaNode, assumptions: Assumption[] | undefined): Solution {
    if (claim === ANYTHING) return { status: "empty" };
    const { old } = this.step;
    const solution = this.solver.solve([old, given], [claim]);
    if (solution.status === "empty" || assumptions === undefined) return solution;
    const restriction = new Restriction(this.#positions, old, claim);
    if (solution.status === "found" && restriction.violations(solution.value).length === 0) return solution;
    const assumed = this.solver.solve([old, given, restriction.whole.schema], [claim]);
    if (assumed.status === "empty") assumptions.push(...restriction.whole.assumptions);
    return assumed;
  }
}
