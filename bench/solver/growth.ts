import { checkInclusion, compare } from "schemaferry/compat";
import { timed } from "../../test/support/timed.js";
import type { Bench } from "../harness/bench.js";
import { formatDuration, formatRatio, median } from "../harness/table.js";

/** A schema of `size` parts. In the new version, those for which `isEdited` holds accept more. */
type Shape = (size: number, isEdited: (index: number) => boolean) => unknown;

const list = <T>(size: number, make: (index: number) => T): T[] =>
  Array.from({ length: size }, (_, index) => make(index));
const keyed = (size: number, make: (index: number) => unknown) =>
  Object.fromEntries(list(size, (index) => [`p${index}`, make(index)]));
const text = (index: number, isEdited: boolean) => ({ type: "string", maxLength: index + (isEdited ? 2 : 1) });

const SHAPES: Record<string, Shape> = {
  properties: (size, isEdited) => ({
    type: "object",
    properties: keyed(size, (index) => text(index % 50, isEdited(index))),
    additionalProperties: false,
  }),
  "enum values": (size, isEdited) => ({
    enum: list(size, (index) => (isEdited(index) ? [`v${index}`, `w${index}`] : `v${index}`)).flat(),
  }),
  definitions: (size, isEdited) => ({
    type: "object",
    properties: keyed(size, (index) => ({ $ref: `#/$defs/p${index}` })),
    $defs: keyed(size, (index) => ({
      type: "object",
      properties: { [`f${index}`]: text(index % 50, isEdited(index)) },
    })),
  }),
  "union branches": (size, isEdited) => ({
    oneOf: list(size, (index) => ({
      type: "object",
      properties: { kind: { const: `k${index}` }, value: text(index % 50, isEdited(index)) },
      required: ["kind", "value"],
    })),
  }),
};

const EDITS: Record<string, (index: number) => boolean> = {
  one: (index) => index === 99,
  "a tenth": (index) => index % 10 === 9,
};

const CALLS: Record<string, (old: unknown, next: unknown) => { verdict: string }[]> = {
  checkInclusion: (old, next) => [checkInclusion(old, next), checkInclusion(next, old)],
  compare(old, next) {
    const { backward, forward } = compare(old, next);
    return [backward, forward];
  },
};

export function growth(bench: Bench): void {
  const [small, large] = bench.quick ? [100, 1000] : [1000, 10_000];
  const rows = [];
  for (const [shapeName, shape] of Object.entries(SHAPES)) {
    for (const [editName, isEdited] of Object.entries(EDITS)) {
      for (const [callName, call] of Object.entries(CALLS)) {
        const verdicts = new Set<string>();
        const timeAt = (size: number): number => {
          const [old, next] = [shape(size, () => false), shape(size, isEdited)];
          const times: number[] = [];
          for (let spent = 0; times.length < 5 && spent < 500; spent += times.at(-1) as number) {
            const { result, milliseconds } = timed(() => call(old, next));
            verdicts.add(result.map(({ verdict }) => verdict).join(", "));
            times.push(milliseconds);
          }
          return median(times);
        };
        const [first, second] = [timeAt(small), timeAt(large)];
        rows.push({
          Of: shapeName,
          Edited: editName,
          Call: callName,
          [`At ${small}`]: formatDuration(first),
          [`At ${large}`]: formatDuration(second),
          Growth: formatRatio(second / first),
          Verdicts: [...verdicts].join("; "),
        });
      }
    }
  }
  bench.table("Growth with ten times the parts", rows);
}
