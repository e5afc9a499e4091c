import { describeValue } from "../properties/property.js";
import type { Observation } from "../result.js";
import { choicesIn, fieldOf, isScalar } from "./leaves.js";
import { groupedBy, type Route, type Survey } from "./survey.js";
import type { Sample } from "./trace.js";

/** How many rows of a table are shown. */
const ROWS = 12;

/** What a step was seen to do, from each old field to each new one. */
export function* observe(survey: Survey): Iterable<Observation> {
  for (const route of survey.routes) yield { from: fieldOf(route.from), to: fieldOf(route.to), how: describe(route) };
  const varied = survey.traces.flatMap(({ variants }) => [...variants]);
  for (const group of groupedBy(varied, ([leaf]) => fieldOf(leaf))) {
    const [[leaf]] = group;
    if (!isScalar(leaf.value) || survey.routesAt("from", leaf).length > 0) continue;
    const matters = group.some(([, variants]) => variants.some(({ changes }) => changes.length > 0));
    yield { from: fieldOf(leaf), how: matters ? "decides which fields or items the result has" : "dropped" };
  }
  for (const group of survey.additions.filter(([{ leaf }]) => survey.routesAt("to", leaf).length === 0)) {
    const values = [...new Set(group.map(({ leaf }) => describeValue(leaf.value)))];
    const some = values.slice(0, 3).join(" or ");
    yield { to: fieldOf(group[0].leaf), how: `set to ${some}${values.length > 3 ? " or others" : ""}` };
  }
}

function describe({ from, samples, partners }: Route): string {
  const changed = samples.find(({ input, output }) => input !== output);
  if (changed === undefined) return "copied";
  if (partners.length > 0) return `combined with ${partners.map(fieldOf).join(", ")}`;
  if (samples.every(({ input, output }) => typeof input === "boolean" && output === !input)) return "negated";
  const row = ({ input, output }: Sample) => `${describeValue(input)} → ${describeValue(output)}`;
  const rows = [...new Set(samples.map(row))].sort();
  const table = rows.slice(0, ROWS).join(", ") + (rows.length > ROWS ? `, and ${rows.length - ROWS} more` : "");
  return lineThrough(samples) ?? (choicesIn(from.space) ? table : `converted, as ${row(changed)}`);
}

/** `× 1000`, `+ 1` or both, where that gives every output. */
function lineThrough(samples: Sample[]): string | undefined {
  if (!samples.every(({ input, output }) => typeof input === "number" && typeof output === "number")) return undefined;
  const points = samples.map(({ input, output }) => [input, output] as [number, number]);
  const [x0, y0] = points.reduce((a, b) => (Math.abs(b[0]) < Math.abs(a[0]) ? b : a));
  const [x1, y1] = points.reduce((a, b) => (Math.abs(b[0] - x0) > Math.abs(a[0] - x0) ? b : a));
  const slope = (y1 - y0) / (x1 - x0);
  const isLine = points.every(([x, y]) => Math.abs(y0 + slope * (x - x0) - y) <= 1e-9 * Math.max(1, Math.abs(y)));
  const rounded = (n: number) => Number(Number(n.toFixed(12)).toPrecision(6));
  const [factor, shift] = [rounded(slope), rounded(y0 - slope * x0)];
  const parts = [factor === 1 ? [] : `× ${factor}`, shift === 0 ? [] : `${shift < 0 ? "-" : "+"} ${Math.abs(shift)}`];
  return isLine ? parts.flat().join(" ") || "rounded" : undefined;
}
