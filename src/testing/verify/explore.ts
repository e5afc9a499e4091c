import type { JsonValue } from "../../json/value.js";
import { cover } from "../cover/cover.js";
import type { Coverage } from "../cover/coverage.js";
import { arbitraryOf } from "../generate/arbitrary.js";
import { seeded } from "../generate/random.js";
import { declaredPart } from "../space/declared.js";
import type { Space } from "../space/space.js";
import { breaksOfStep, type StepOptions } from "./breaks.js";
import type { Normalization } from "./losses.js";
import type { Trial } from "./trial.js";
import { Variation } from "./variation.js";

/** In how many places an artifact is varied at random. A directed one has a rare value, so more of its places are. */
const PLACES = { directed: 12, random: 3 };

export interface Plan extends StepOptions {
  seed: number;
  runs: number;
  examples: readonly JsonValue[];
}

/** Puts the directed, the stored and the random artifacts of a version through its trial. */
export function explore(trial: Trial, { seed, runs, examples, ...options }: Plan): Coverage {
  const { space, normalized, version } = trial.reader;
  const arbitrary = arbitraryOf(space);
  const { artifacts, coverage } = cover(space);
  const random = seeded(seed);
  const mayChange = version.hasUpgrader || !version.isSameAs(trial.reader.contract.normalized);
  const isChecked =
    mayChange || trial.olderReaders.length > 0 || version.downgrade || Object.keys(version.invariants).length > 0;
  const variation = isChecked ? new Variation(trial, random) : undefined;
  const run = (artifact: JsonValue, places: number): Normalization | undefined => {
    const base = trial.isFull ? undefined : trial.examine(artifact);
    if (base) variation?.of(base, places);
    return base;
  };

  const strict = [...(version.hasUpgrader ? [] : [normalized]), ...trial.olderReaders.map((older) => older.space)];
  for (const artifact of [...artifacts, ...strict.flatMap((reader) => rejectedBy(reader, space))])
    run(artifact, PLACES.directed);
  trial.compare(examples.flatMap((example) => run(example, PLACES.directed) ?? []));
  variation?.sweep(runs);
  const draw = () => arbitrary.generate(random, undefined).value;
  for (let index = 0; index < runs && !trial.isFull; index++) run(draw(), PLACES.random);
  if (version.hasUpgrader) variation?.again(draw, runs);
  // The document that shows a break may hang on a name that only the newer schema knows, which no generator finds.
  for (const { witness } of version.upgrade ? breaksOfStep(version, trial.reader.contract, options) : []) {
    if (witness !== undefined && space.accepts(witness)) trial.examine(witness);
  }
  return coverage;
}

/** Where an artifact meets another schema unchanged, the solver finds a misfit that chance would not. */
function rejectedBy(reader: Space, writer: Space): JsonValue[] {
  const solution = writer.universe.solver.solve(writer.given, reader.given.slice(0, 1));
  return solution.status === "found"
    ? [declaredPart(writer, solution.value)].filter((part) => writer.accepts(part))
    : [];
}
