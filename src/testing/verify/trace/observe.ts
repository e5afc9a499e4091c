import { describeValue } from "../properties/property.js";
import type { Observation } from "../result.js";
import { choicesIn, fieldOf, isScalar } from "./leaves.js";
import { groupedBy, type Survey } from "./survey.js";
import type { Flow, Sample } from "./trace.js";

/** How many rows of a table are shown. */
const ROWS = 12;

/** What a step was seen to do, from each old field to each new one. */
export function observe(survey: Survey): Observation[] {
  const { traces, routes } = survey;
  const moves = [...routes.values()].map((flows) => {
    const [flow] = flows as [Flow];
    return {
      from: fieldOf(flow.from),
      to: fieldOf(flow.to),
      how: describe(
        survey,
        flow,
        flows.flatMap(({ samples }) => samples),
      ),
    };
  });
  const sources = groupedBy(
    traces.flatMap(({ variants }) => [...variants]),
    ([leaf]) => fieldOf(leaf),
  );
  const unrouted = sources.flatMap((group): Observation[] => {
    const [[leaf]] = group;
    if (!isScalar(leaf.value) || survey.targetsOf(leaf).size > 0) return [];
    const matters = group.some(([, variants]) => variants.some(({ changes }) => changes.length > 0));
    return [{ from: fieldOf(leaf), how: matters ? "decides which fields or items the result has" : "dropped" }];
  });
  const unfed = traces.flatMap(({ targets }) =>
    targets.filter((leaf) => isScalar(leaf.value) && !moves.some(({ to }) => to === fieldOf(leaf))),
  );
  const added = groupedBy(unfed, fieldOf).map((group) => {
    const values = [...new Set(group.map(({ value }) => describeValue(value)))];
    return {
      to: fieldOf(group[0]),
      how: `set to ${values.slice(0, 3).join(" or ")}${values.length > 3 ? " or others" : ""}`,
    };
  });
  return [...moves, ...unrouted, ...added];
}

function describe(survey: Survey, flow: Flow, samples: Sample[]): string {
  if (samples.every(({ input, output }) => input === output)) return "copied";
  const partners = survey.partnersOf(flow).map(fieldOf);
  if (partners.length > 0) return `combined with ${partners.join(", ")}`;
  if (samples.every(({ input, output }) => typeof input === "boolean" && output === !input)) return "negated";
  const row = ({ input, output }: Sample) => `${describeValue(input)} → ${describeValue(output)}`;
  const line = lineThrough(samples);
  if (line !== undefined) return line;
  if (!choicesIn(flow.from.space))
    return `converted, as ${row(samples.find(({ input, output }) => input !== output) as Sample)}`;
  const rows = [...new Set(samples.map(row))].sort();
  return rows.slice(0, ROWS).join(", ") + (rows.length > ROWS ? `, and ${rows.length - ROWS} more` : "");
}

/** `× 1000`, `+ 1` or both, where that gives every output. */
function lineThrough(samples: Sample[]): string | undefined {
  if (!samples.every(({ input, output }) => typeof input === "number" && typeof output === "number")) return undefined;
  const points = samples.map(({ input, output }) => [input, output] as [number, number]);
  const [x0, y0] = points.reduce((a, b) => (Math.abs(b[0]) < Math.abs(a[0]) ? b : a));
  const [x1, y1] = points.reduce((a, b) => (Math.abs(b[0] - x0) > Math.abs(a[0] - x0) ? b : a));
  const slope = (y1 - y0) / (x1 - x0);
  if (!points.every(([x, y]) => Math.abs(y0 + slope * (x - x0) - y) <= 1e-9 * Math.max(1, Math.abs(y))))
    return undefined;
  const [factor, shift] = [slope, y0 - slope * x0].map((n) => Number(Number(n.toFixed(12)).toPrecision(6))) as [
    number,
    number,
  ];
  const parts = [factor === 1 ? [] : `× ${factor}`, shift === 0 ? [] : `${shift < 0 ? "-" : "+"} ${Math.abs(shift)}`];
  return parts.flat().join(" ") || "rounded";
}
