import type { JsonValue } from "../../../json/value.js";
import { labelOf } from "../meaning/labels.js";
import { converted, quantityAt, unitOf } from "../meaning/quantities.js";

import { rootsOf } from "../meaning/words.js";
import { describeValue } from "../properties/property.js";
import type { Leaf } from "../trace/leaves.js";
import { groupedBy } from "../trace/survey.js";
import type { Flow, Run } from "../trace/trace.js";
import { isRoundingOf } from "./amounts.js";
import { type Expectation, nameOf } from "./expectation.js";

/** Where amounts in several units become one, as hours and minutes do, or one becomes several, they add up. */
export const rightSums: Expectation = function* (survey) {
  for (const trace of survey.traces) {
    const joined = groupedBy(trace.flows, ({ to }) => to).filter(
      (group) => survey.partnersOf(group[0]).length === group.length - 1,
    );
    const parted = groupedBy(trace.flows, ({ from }) => from).filter((group) =>
      group.every((flow) => survey.isDirect(flow)),
    );
    for (const group of [...joined, ...parted].filter(({ length }) => length > 1)) {
      const [sources, targets] = [[...new Set(group.map(({ from }) => from))], [...new Set(group.map(({ to }) => to))]];
      const why = wrongTotal(group, sources, targets, trace);
      if (why === undefined) continue;
      const spell = (leaves: Leaf[]) =>
        leaves.map((leaf) => `${describeValue(leaf.value)} at ${nameOf(leaf)}`).join(" and ");
      const deed = `turns ${spell(sources)} into ${spell(targets)}, ${why}`;
      yield { kind: "conversion", sources, run: trace, shown: targets.map(({ segments }) => segments), deed };
    }
  }
};

/** The parts are named by nothing but their units, as `minutes` and `seconds` are, or share the rest of their names. */
function wrongTotal(flows: Flow[], sources: Leaf[], targets: Leaf[], { artifact, result }: Run): string | undefined {
  const [wholes, parts, home, away] =
    sources.length > 1 ? [targets, sources, result, artifact] : [sources, targets, artifact, result];
  const whole = quantityAt(wholes[0] as Leaf, wholes[0]?.value as JsonValue, home);
  const rests = new Set(parts.map((leaf) => rootsOf(labelOf(leaf).name).slice(0, -1).join()));
  const units = new Set(parts.map((leaf) => unitOf(leaf).units[0]));
  if (whole === undefined || whole.amount < 0 || rests.size > 1 || units.size < parts.length) return undefined;
  const amounts = parts.map((leaf) =>
    typeof leaf.value === "number" && leaf.value >= 0
      ? converted(quantityAt(leaf, leaf.value, away) ?? whole, whole)[0]
      : undefined,
  );
  if (amounts.includes(undefined)) return undefined;
  const sum = (amounts as number[]).reduce((a, b) => a + b);
  // One amount may also be given in each of several units.
  const isRepeated =
    sources.length === 1 &&
    flows.every(
      ({ samples }) =>
        new Set(samples.map(({ output }) => output)).size === new Set(samples.map(({ input }) => input)).size,
    );
  const grain = Math.min(...parts.map((leaf) => converted({ ...unitOf(leaf), amount: 1 }, whole)[0] ?? 0));
  const isRight =
    isRoundingOf(whole.amount, sum) || Math.abs(whole.amount - sum) < (sources.length === 1 ? grain : 0) + 1e-9 * sum;
  const isRough =
    amounts.some(
      (amount, index) => !Number.isInteger(Number(((amount ?? 0) / Number(parts[index]?.value || 1)).toPrecision(9))),
    ) && Math.abs(whole.amount - sum) <= 0.003 * sum;
  return isRight || isRepeated || isRough ? undefined : "which do not add up to the same";
}
