import { remembered } from "../collections/once.js";
import type { JsonValue } from "../json/value.js";
import type { SchemaNode } from "../schema/node.js";
import type { Positions } from "./assumption/positions.js";
import { Restriction } from "./assumption/restriction.js";
import type { Assumption, Direction, Outcome } from "./change.js";
import { type Prover, unlessOpaque } from "./prover.js";

/** `Evidence`, with earlier versions compiled. */
export type CompiledEvidence = { source: string; value: JsonValue } | { source: string; earlier: SchemaNode };

/** `contradictedBy` names the evidence that made a conditional break a plain one. */
export type CheckOutcome = Outcome & { contradictedBy?: string };

/** Roughly what building one node of a restriction costs, in the solver's steps. */
const STEPS_PER_NODE = 200;

/** One direction of one pair of schemas: decides the whole reader, and then each of its obligations, the same way. */
export class InclusionCheck {
  readonly whole: CheckOutcome;
  private readonly restrictions = new Map<SchemaNode, Restriction>();

  constructor(
    readonly direction: Direction,
    readonly writer: SchemaNode,
    readonly reader: SchemaNode,
    readonly prover: Prover,
    /** Absent where writers may send anything, so that nothing is assumed of them. */
    private readonly positions: Positions | undefined,
    private readonly evidence: readonly CompiledEvidence[],
  ) {
    const outcome: CheckOutcome = prover.isPlainlyIncluded(writer, reader)
      ? { verdict: "compatible" }
      : this.decide(reader, false);
    this.whole =
      outcome.verdict === "conditional"
        ? { ...outcome, assumptions: this.restrictionOf(writer).whole.assumptions }
        : outcome;
  }

  /** `demand` must follow from the reader. `property` is given where it asks nothing of an object without that one. */
  judge(demand: SchemaNode, property?: string): CheckOutcome {
    const outcome = this.decide(demand, this.whole.verdict === "conditional");
    if (outcome.verdict !== "conditional" || outcome.assumptions.every((each) => each.property === property))
      return outcome;
    return { ...outcome, assumptions: this.sufficient(outcome.assumptions, demand) };
  }

  /** One witness shows only some of the names that the proof needs. Adds those of others until none is left. */
  private sufficient(shown: readonly Assumption[], demand: SchemaNode): Assumption[] {
    const restriction = this.restrictionOf(this.writer);
    const names = new Set(shown.map(({ property }) => property));
    for (let size = 0; size < names.size; ) {
      size = names.size;
      const { schema, assumptions, size: nodes } = restriction.about((name) => names.has(name));
      this.prover.spend(STEPS_PER_NODE * nodes);
      const solution = this.prover.solve([this.writer, schema], [demand]);
      if (solution.status === "empty") return assumptions;
      if (solution.status === "found")
        for (const { property } of restriction.violations(solution.value)) names.add(property);
    }
    return restriction.whole.assumptions;
  }

  private decide(demand: SchemaNode, isProved: boolean): CheckOutcome {
    const strict = this.prover.solve([this.writer], [demand]);
    if (strict.status === "empty") return { verdict: "compatible" };
    if (strict.status === "unknown") return { verdict: "unknown", reason: strict.reason, location: strict.location };

    const witness = strict.value;
    return unlessOpaque(() => this.underAssumption(demand, witness, isProved)) ?? { verdict: "breaking", witness };
  }

  /** Whether a break is gone once writers keep to the names that they declare. */
  private underAssumption(demand: SchemaNode, witness: JsonValue, isProved: boolean): CheckOutcome {
    const assumptions = this.positions ? this.restrictionOf(this.writer).violations(witness) : [];
    if (assumptions.length === 0) return { verdict: "breaking", witness };
    if (isProved) return { verdict: "conditional", witness, assumptions };
    const assumed = this.prover.solve([this.writer, this.restrictionOf(this.writer).whole.schema], [demand]);
    if (assumed.status !== "empty")
      return { verdict: "breaking", witness: assumed.status === "found" ? assumed.value : witness };

    for (const item of this.evidence) {
      const shown = this.contradiction(item, demand);
      if (shown) return { verdict: "breaking", witness: shown.value, contradictedBy: item.source };
    }
    return { verdict: "conditional", witness, assumptions };
  }

  /** An earlier version gets the same benefit of the doubt: only what it declares can contradict. */
  private contradiction(item: CompiledEvidence, demand: SchemaNode): { value: JsonValue } | undefined {
    const { prover, writer } = this;
    if ("value" in item) {
      return prover.solver.accepts(writer, item.value) && !prover.solver.accepts(demand, item.value) ? item : undefined;
    }
    const { schema } = this.restrictionOf(item.earlier).whole;
    const solution = prover.solve([writer, item.earlier, schema], [demand]);
    return solution.status === "found" ? solution : undefined;
  }

  private restrictionOf(writer: SchemaNode): Restriction {
    return remembered(
      this.restrictions,
      writer,
      () => new Restriction(this.positions as Positions, writer, this.reader),
    );
  }
}
