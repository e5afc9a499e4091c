import type { Spot } from "../../space/spots.js";
import { isTuple } from "../trace/leaves.js";
import { groupedBy } from "../trace/survey.js";
import type { Flow, Trace } from "../trace/trace.js";

/** Several fields on one side of a step that are the parts of one text or tuple on the other. */
export interface Composite {
  readonly whole: Spot;
  /** Which end of each flow is the field. */
  readonly side: "from" | "to";
  /** In the order in which they stand in the whole. */
  readonly parts: readonly Flow[];
}

export function* compositesOf({ flows }: Trace): Iterable<Composite> {
  for (const [side, end] of [
    ["from", "to"],
    ["to", "from"],
  ] as const) {
    const tupleOf = ({ [end]: { above } }: Flow) =>
      above && Array.isArray(above.spot.value) && (side === "from" || isTuple(above.here)) ? above.spot : undefined;
    for (const group of groupedBy(flows, (flow) => tupleOf(flow) ?? flow[end])) {
      const tuple = tupleOf(group[0]);
      if (group.length < 2 || (!tuple && typeof group[0][end].value !== "string")) continue;
      const placed = group.map((flow) => ({
        flow,
        at: tuple ? Number(flow[end].segments.at(-1)) : offsetOf(flow, group, side),
      }));
      // Parts that start at one place are readings of the whole, or are mixed beyond telling.
      const apart = placed.filter(({ at }) => at < Infinity && placed.filter((other) => other.at === at).length === 1);
      yield { whole: tuple ?? group[0][end], side, parts: apart.sort((a, b) => a.at - b.at).map(({ flow }) => flow) };
    }
  }
}

/** The first character of a text that goes with one part alone. */
function offsetOf(flow: Flow, group: readonly Flow[], side: Composite["side"]): number {
  const end = side === "from" ? "output" : "input";
  const [base, ...others] = flow.samples;
  const isOwn = (input: unknown) =>
    side === "from" ||
    group.every((other) => other === flow || !other.samples.some((sample) => sample.input === input));
  const offsets = others
    .filter(({ input }) => isOwn(input))
    .map((sample) => {
      const [a, b] = [String(base[end]), String(sample[end])];
      let at = 0;
      while (at < a.length && a[at] === b[at]) at++;
      // A text that was drawn afresh may agree with the first in all parts but one, and still differ at its start.
      return side === "from" || a.slice(at + 1) === b.slice(at + 1) ? at : Infinity;
    });
  return Math.min(...offsets);
}
