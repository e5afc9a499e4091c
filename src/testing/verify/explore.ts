import type { JsonValue } from "../../json/value.js";
import { allOperations } from "../../operations/operation.js";
import { cover } from "../cover/cover.js";
import type { Coverage } from "../cover/coverage.js";
import { arbitraryOf } from "../generate/arbitrary.js";
import { seeded } from "../generate/random.js";
import { declaredPart } from "../space/declared.js";
import type { Space } from "../space/space.js";
import { breaksOfStep, type StepOptions } from "./breaks.js";
import { hasOwnDowngrader } from "./downgrader.js";
import type { Normalization } from "./losses.js";
import type { StepSummary } from "./result.js";
import { type Tracing, traceStep } from "./trace/bases.js";
import type { Trial } from "./trial.js";
import { Variation } from "./variation.js";

/** In how many places an artifact is varied at random. A directed one has a rare value, so more of its places are. */
const PLACES = { directed: 12, random: 3 };

export interface Plan extends StepOptions {
  seed: number;
  runs: number;
  examples: readonly JsonValue[];
  step: StepSummary;
  explain: boolean;
}

/** Puts the directed, the stored and the random artifacts of a version through its trial, and traces its function. */
export function explore(trial: Trial, plan: Plan): { coverage: Coverage } & Tracing {
  const { reader } = trial;
  const { space, normalized, version } = reader;
  const { examples, step } = plan;
  const arbitrary = arbitraryOf(space);
  const { artifacts, coverage } = cover(space);
  const coverageAlone = { coverage, traces: [], untraced: [] };
  if (step.assurance === "disproved") return coverageAlone;
  const random = seeded(plan.seed);
  const isOpen = step.assurance === "tested" || hasClaims(trial);
  const runs = isOpen ? plan.runs : 0;
  // With no upgrader, a value may be kept in the eyes of the proof and still end up under a key that readers do not know.
  const isVaried = isOpen || (!version.step && !version.isSameAs(version.next ?? reader.contract.normalized));
  const variation = isVaried ? new Variation(trial, random) : undefined;
  const run = (artifact: JsonValue, places: number): Normalization | undefined => {
    const base = trial.isFull ? undefined : trial.examine(artifact);
    if (base) variation?.of(base, places);
    return base;
  };

  const strict = [...(version.hasUpgrader ? [] : [normalized]), ...trial.olderReaders.map((older) => older.space)];
  for (const artifact of [...artifacts, ...strict.flatMap((each) => rejectedBy(each, space))])
    run(artifact, PLACES.directed);
  trial.compare(examples.flatMap((example) => run(example, PLACES.directed) ?? []));
  variation?.sweep(runs);
  const draw = () => arbitrary.generate(random, undefined).value;
  for (let index = 0; index < runs && !trial.isFull; index++) run(draw(), PLACES.random);
  if (version.hasUpgrader) variation?.again(draw, runs);
  if (variation === undefined || step.assurance !== "tested" || !version.upgrade) return coverageAlone;

  // The document that shows a break may hang on a name that only the newer schema knows, which no generator finds.
  for (const { witness } of breaksOfStep(version, reader.contract, plan)) {
    if (witness !== undefined && space.accepts(witness)) trial.examine(witness);
  }
  const hasFunction =
    version.givenUpgrade || allOperations(version.step?.operations ?? []).some(({ op }) => op === "call");
  const isTraced = hasFunction && (plan.explain || trial.failures.size === 0);
  const starts = { stored: examples, directed: artifacts, draw };
  return isTraced ? { coverage, ...traceStep(reader, starts, variation.edgesOf, random) } : coverageAlone;
}

/** Whether the contract says more of a version than a proof of its step covers. */
function hasClaims({ reader: { version }, olderReaders }: Trial): boolean {
  const hasRoundTrip = version.descent?.some(hasOwnDowngrader) ?? false;
  return hasRoundTrip || olderReaders.length > 0 || Object.keys(version.invariants).length > 0;
}

/** Where an artifact meets another schema unchanged, the solver finds a misfit that chance would not. */
function rejectedBy(reader: Space, writer: Space): JsonValue[] {
  const solution = writer.universe.solver.solve(writer.given, reader.given.slice(0, 1));
  return solution.status === "found"
    ? [declaredPart(writer, solution.value)].filter((part) => writer.accepts(part))
    : [];
}
