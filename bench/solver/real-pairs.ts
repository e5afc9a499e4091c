import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { validateSchemaCompatibility } from "json-schema-diff-validator";
import { check_compat, initSync } from "jsoncompat";
import { checkInclusion, compare } from "schemaferry/compat";
import { type Pair, readPairs } from "../../test/conformance/corpus.js";
import { timed } from "../../test/support/timed.js";
import type { Bench } from "../harness/bench.js";
import { formatDuration, formatRatio, median } from "../harness/table.js";

/** Compares two schemas in both directions. */
type Contender = (old: unknown, next: unknown) => unknown;

const SETS = ["mcp", "iglu", "schemastore"] as const;
/** jsoncompat takes minutes on some large pairs and cannot be stopped, so it gets a sample of the smaller ones. */
const PEER_SAMPLE = 60;
const PEER_MAX_BYTES = 30_000;

function textDiff(old: unknown, next: unknown): void {
  try {
    validateSchemaCompatibility(old, next, { allowNewOneOf: true, allowNewEnumValue: true, allowReorder: true });
  } catch {
    // That is how it reports a break.
  }
}

const CONTENDERS = {
  checkInclusion: (old, next) => [checkInclusion(old, next), checkInclusion(next, old)],
  compare: (old, next) => compare(old, next),
  "json-schema-diff-validator": (old, next) => [textDiff(old, next), textDiff(next, old)],
} satisfies Record<string, Contender>;

/** It refuses `$schema` and `$id`. */
function jsoncompat(old: unknown, next: unknown): unknown {
  const [a, b] = [old, next].map((schema) =>
    JSON.stringify({ ...(schema as object), $schema: undefined, $id: undefined }),
  );
  return [check_compat(a, b, "serializer"), check_compat(b, a, "serializer")];
}

/** Each run gets fresh copies, so nothing can be remembered by identity. */
function timeOf(contender: Contender, pair: Pair): number {
  const [old, next] = JSON.parse(JSON.stringify([pair.old, pair.new]));
  return timed(() => contender(old, next)).milliseconds;
}

export function realPairs(bench: Bench): void {
  const sets = SETS.map((set) => readPairs(bench.shared, set).filter((_, index) => !bench.quick || index % 10 === 0));
  const pairs = sets.flat();

  // One half of the pairs warms the engine up, so that each pair of the other half can be timed on first sight.
  const times = new Map<Pair, number[]>();
  const run = (pair: Pair): number[] => Object.values(CONTENDERS).map((contender) => timeOf(contender, pair));
  for (const [index, pair] of pairs.entries()) if (index % 2 === 0) run(pair);
  const unseen = pairs.filter((_, index) => index % 2 === 1);
  for (const pair of unseen) times.set(pair, run(pair));
  const medianOf = (some: Pair[], column: number): number =>
    median(some.flatMap((pair) => times.get(pair)?.[column] ?? []));

  bench.table(
    "The median real pair, both directions, from parsed JSON",
    [...sets, pairs].map((set, index) => ({
      Set: SETS[index] ?? "all",
      ...Object.fromEntries(
        Object.keys(CONTENDERS).map((name, column) => [name, formatDuration(medianOf(set, column))]),
      ),
      "checkInclusion / text diff": formatRatio(medianOf(set, 0) / medianOf(set, 2)),
    })),
  );

  initSync({ module: readFileSync(createRequire(import.meta.url).resolve("jsoncompat/jsoncompat_wasm_bg.wasm")) });
  const small = unseen.filter((pair) => JSON.stringify(pair.new).length <= PEER_MAX_BYTES);
  const sample = small.filter((_, index) => index % Math.ceil(small.length / (bench.quick ? 4 : PEER_SAMPLE)) === 0);
  const answered = new Map<Pair, number>();
  for (const pair of sample) {
    try {
      answered.set(pair, timeOf(jsoncompat, pair));
    } catch {
      // It refuses some schemas; those pairs are left out for both.
    }
  }
  const [ours, theirs] = [medianOf([...answered.keys()], 0), median([...answered.values()])];
  bench.table(`The median of the ${answered.size} pairs that jsoncompat answers in a sample of ${sample.length}`, [
    { checkInclusion: formatDuration(ours), jsoncompat: formatDuration(theirs), Relative: formatRatio(theirs / ours) },
  ]);
}
