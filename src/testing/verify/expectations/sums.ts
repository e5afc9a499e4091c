import type { JsonValue } from "../../../json/value.js";
import { labelOf } from "../meaning/labels.js";
import { converted, originOf, overhangOf, quantityAt, unitOf } from "../meaning/quantities.js";
import { timeAt } from "../meaning/times.js";
import { matches, rootsOf } from "../meaning/words.js";
import { describeValue } from "../properties/property.js";
import type { Leaf } from "../trace/leaves.js";
import { groupedBy } from "../trace/survey.js";
import type { Flow, Run } from "../trace/trace.js";
import { isRoundingOf } from "./amounts.js";
import { type Expectation, nameOf } from "./expectation.js";

const ROLES = { start: "start offset", end: "end", length: "length" };

/**
 * Where several numbers become one, or one becomes several, they add up: hours and minutes to their total, and a start
 * and a length to their end.
 */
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
      const why = wrongSpan(sources, targets[0] as Leaf) ?? wrongTotal(group, sources, targets, trace);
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

function wrongSpan(sources: Leaf[], target: Leaf): string | undefined {
  const leaves = [...sources, target];
  const [start, end, length] = Object.values(ROLES).map((role) => {
    const playing = leaves.filter((leaf) => matches(rootsOf(labelOf(leaf).name), rootsOf(role)) > 0);
    return playing.length === 1 ? playing[0] : undefined;
  });
  if (
    !start ||
    !end ||
    !length ||
    sources.length !== 2 ||
    new Set([start, end, length]).size < 3 ||
    typeof length.value !== "number"
  )
    return undefined;
  const own = unitOf(length);
  const positionOf = (leaf: Leaf): number | undefined => {
    const time = timeAt(leaf, leaf.value ?? null);
    if (time) return converted({ amount: time.instant, units: ["ms"] }, own)[0];
    if (typeof leaf.value !== "number") return undefined;
    const { units } = unitOf(leaf);
    return units.length + own.units.length === 0 ? leaf.value : converted({ amount: leaf.value, units }, own)[0];
  };
  const [from, to] = [positionOf(start), positionOf(end)];
  const origins = [start, end].map(originOf);
  if (from === undefined || to === undefined || (to < from && target === length && length.value >= 0)) return undefined;
  if (origins[0] !== origins[1] && (target !== length || !origins.includes(undefined)) && origins.includes(1))
    return undefined;
  const isCounted = own.units.length === 0 || timeAt(end, end.value ?? null)?.parts.length === 3;
  const overhangs = !isCounted ? [1] : overhangOf(end) === undefined ? [0, 1] : [overhangOf(end) as number];
  // A time that is cut to its second, or a length to its unit, is off by less than that.
  const tick = own.units.length === 0 ? 0 : Math.max(converted({ amount: 1, units: ["s"] }, own)[0] ?? 0, 1);
  const isRight = overhangs.some(
    (overhang) =>
      Math.abs(to - from + 1 - overhang - (length.value as number)) <
      Math.max(tick, 1e-9 * Math.max(1, Math.abs(from), Math.abs(to)) * Number(!Number.isInteger(to - from)), 1e-9),
  );
  return isRight ? undefined : `although ${nameOf(length)} is not the distance from ${nameOf(start)} to ${nameOf(end)}`;
}
