import type { JsonValue } from "../json/value.js";
import type { SchemaNode } from "../schema/node.js";
import type { Positions } from "./assumption/positions.js";
import { Restriction } from "./assumption/restriction.js";
import type { Direction, Outcome } from "./change.js";
import type { Prover } from "./prover.js";

/** `Evidence`, with earlier versions compiled. */
export type Exhibit = { source: string; value: JsonValue } | { source: string; earlier: SchemaNode };

/** `contradictedBy` names the evidence that made a conditional break a plain one. */
export type Ruling = Outcome & { contradictedBy?: string };

/** One direction of one pair of schemas: decides the whole reader, and then each of its obligations, the same way. */
export class Inquiry {
  readonly whole: Ruling;
  private readonly restrictions = new Map<SchemaNode, Restriction>();

  constructor(
    readonly direction: Direction,
    readonly writer: SchemaNode,
    readonly reader: SchemaNode,
    readonly prover: Prover,
    /** Absent where writers may send anything, so that nothing is assumed of them. */
    private readonly positions: Positions | undefined,
    private readonly exhibits: readonly Exhibit[],
  ) {
    this.whole = prover.solver.same(writer, reader) ? { verdict: "compatible" } : this.decide(reader, false);
  }

  /** `demand` must follow from the reader. */
  judge(demand: SchemaNode): Ruling {
    return this.decide(demand, this.whole.verdict === "conditional");
  }

  private decide(demand: SchemaNode, isProved: boolean): Ruling {
    const strict = this.prover.solve([this.writer], [demand]);
    if (strict.status === "empty") return { verdict: "compatible" };
    if (strict.status === "unknown") return { verdict: "unknown", reason: strict.reason, location: strict.location };

    const witness = strict.value;
    const restriction = this.restrictionOf(this.writer);
    const assumptions = restriction?.violations(witness) ?? [];
    if (!restriction || assumptions.length === 0) return { verdict: "breaking", witness };
    if (isProved) return { verdict: "conditional", witness, assumptions };
    const assumed = this.prover.solve([this.writer, restriction.schema], [demand]);
    if (assumed.status !== "empty")
      return { verdict: "breaking", witness: assumed.status === "found" ? assumed.value : witness };

    for (const exhibit of this.exhibits) {
      const shown = this.contradiction(exhibit, demand);
      if (shown) return { verdict: "breaking", witness: shown.value, contradictedBy: exhibit.source };
    }
    return { verdict: "conditional", witness, assumptions };
  }

  /** An earlier version gets the same benefit of the doubt: only what it declares can contradict. */
  private contradiction(exhibit: Exhibit, demand: SchemaNode): { value: JsonValue } | undefined {
    const { prover, writer } = this;
    if ("value" in exhibit) {
      return prover.solver.accepts(writer, exhibit.value) && !prover.solver.accepts(demand, exhibit.value)
        ? exhibit
        : undefined;
    }
    const { schema } = this.restrictionOf(exhibit.earlier) as Restriction;
    const solution = prover.solve([writer, exhibit.earlier, schema], [demand]);
    return solution.status === "found" ? solution : undefined;
  }

  private restrictionOf(writer: SchemaNode): Restriction | undefined {
    if (this.positions && !this.restrictions.has(writer)) {
      this.restrictions.set(writer, new Restriction(this.positions, writer, this.reader));
    }
    return this.restrictions.get(writer);
  }
}
