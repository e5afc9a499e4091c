import { remembered } from "../../../collections/once.js";
import { jsonKey } from "../../../json/equal.js";
import { type Segment, valueAt } from "../../../json/pointer.js";
import { copyOf, type JsonValue, setOwn } from "../../../json/value.js";
import { pick, type Random } from "../../generate/random.js";
import { isLeaf, type Spot, spotsOf } from "../../space/spots.js";
import type { Normalization } from "../losses/kept.js";
import type { Trial } from "../trial.js";

/** A spot with nothing below it, and valid values to try there. */
export interface Probe {
  spot: Spot;
  values: readonly (JsonValue | undefined)[];
}

/** Rows in which every probe repeats a value at random, so that no two columns repeat alike by chance. */
const REPEATS = 48;

/**
 * Varies many spots of a wide artifact at once, since one at a time would take quadratic time. Each row is an
 * artifact, and each spot a column that goes through its values in an order of its own. Where a place in the results
 * repeats in just the rows in which a column does, it tells all of that column's values apart: nothing is lost.
 *
 * @returns The spots that are cleared in this way.
 */
export function varyTogether(trial: Trial, base: Normalization, probes: readonly Probe[], random: Random): Set<Spot> {
  const { space, normalized } = trial.reader;
  const height = REPEATS + Math.max(...probes.map(({ values }) => values.length));
  const columns = probes.map(({ values }) => columnOf(values, height, random));
  const results = new Map<number, JsonValue>();
  for (let row = 0; row < height && !trial.isFull; row++) {
    const artifact = copyOf(base.artifact);
    for (const [index, { spot }] of probes.entries()) put(artifact, spot, columns[index]?.[row]);
    const normalization = space.accepts(artifact) && trial.examine(artifact);
    if (normalization) results.set(row, normalization.kept);
  }

  const kept = [...results.values()];
  const patterns = new Set(
    spotsOf(normalized, base.result)
      .filter(isLeaf)
      .map(({ segments }) => repetitions(kept.map((result) => valueAt(result, segments) as JsonValue | undefined))),
  );
  const cleared = probes.filter(({ values }, index) => {
    const tried = [...results.keys()].map((row) => columns[index]?.[row]);
    // Rows that a fault spoils are no reason to start again, one spot at a time: the answer is known.
    const distinct = new Set(tried).size;
    const isComplete = distinct === values.length || trial.failures.size > 0;
    return isComplete && tried.length - distinct >= REPEATS / 2 && patterns.has(repetitions(tried));
  });
  return new Set(cleared.map(({ spot }) => spot));
}

function columnOf<T>(values: readonly T[], height: number, random: Random): T[] {
  const column = [...values];
  while (column.length < height) column.push(pick(random, values.slice(0, REPEATS)));
  for (let index = height - 1; index > 0; index--) {
    const other = random.nextInt(0, index);
    [column[index], column[other]] = [column[other] as T, column[index] as T];
  }
  return column;
}

function put(artifact: JsonValue, { segments }: Spot, value: JsonValue | undefined): void {
  const holder = valueAt(artifact, segments.slice(0, -1)) as Record<Segment, JsonValue>;
  const segment = segments.at(-1) as Segment;
  if (value === undefined) delete holder[segment];
  else setOwn(holder, String(segment), value);
}

/** For each value, the first row that has it. */
function repetitions(column: readonly (JsonValue | undefined)[]): string {
  const [scalars, others] = [new Map<unknown, number>(), new Map<unknown, number>()];
  const rows = column.map((value, row) => {
    const [firsts, key] = typeof value === "object" ? [others, jsonKey(value)] : [scalars, value];
    return remembered(firsts, key, () => row);
  });
  return rows.join();
}
