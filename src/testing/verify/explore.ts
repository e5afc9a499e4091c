import type { JsonValue } from "../../json/value.js";
import { samplerOf } from "../generate/find.js";
import { seeded } from "../generate/random.js";
import { declaredPart } from "../space/declared.js";
import type { Space } from "../space/space.js";
import { breaksOfStep, type StepOptions } from "./breaks.js";
import { functionsOf } from "./reader.js";
import type { StepSummary } from "./result.js";
import { type Tracing, traceStep } from "./trace/bases.js";
import type { Trial } from "./trial.js";
import { Variation } from "./variation/variation.js";

/** In how many places an artifact is varied at random. A directed one has a rare value, so more of its places are. */
const PLACES = { directed: 12, random: 3 };

export interface Plan extends StepOptions {
  seed: number;
  runs: number;
  explain: boolean;
  stored: readonly JsonValue[];
  directed: readonly JsonValue[];
}

/** Puts the directed, the stored and the random artifacts of a version through its trial, and traces its function. */
export function explore(trial: Trial, { assurance }: StepSummary, plan: Plan): Tracing | undefined {
  const { reader } = trial;
  const { space, normalized, version, target, olderReaders } = reader;
  const [sample, random] = [samplerOf(space), seeded(plan.seed)];
  if (assurance === "disproved") return undefined;
  // A contract may say more of a version than a proof of its step covers.
  const hasRoundTrip = version.descent?.some((each) => functionsOf(each, "downgrade").length > 0);
  const hasClaims = hasRoundTrip || olderReaders.length > 0 || Object.keys(version.invariants).length > 0;
  const isOpen = assurance === "tested" || hasClaims;
  const runs = isOpen ? plan.runs : 0;
  // With no upgrader, a value may be kept in the eyes of the proof and still end up under a key that readers do not know.
  const variation =
    isOpen || (!version.step && !version.isSameAs(target.form)) ? new Variation(trial, random) : undefined;
  const run = (artifact: JsonValue, places: number) => {
    const base = trial.isFull ? undefined : trial.examine(artifact);
    if (base) variation?.of(base, places);
    return base;
  };

  const strict = [...(version.hasUpgrader ? [] : [normalized]), ...olderReaders.map((older) => older.space)];
  const misfits = strict.flatMap((each) => rejectedBy(each, space));
  for (const artifact of [...plan.directed, ...misfits]) run(artifact, PLACES.directed);
  trial.compare(plan.stored.flatMap((example) => run(example, PLACES.directed) ?? []));
  const draw = () => sample(random);
  for (let index = 0; index < runs && !trial.isFull; index++) run(draw(), PLACES.random);
  variation?.again(draw, runs);
  if (variation === undefined || assurance !== "tested" || !version.upgrade) return undefined;

  // The document that shows a break may hang on a name that only the newer schema knows, which no generator finds.
  for (const { witness } of breaksOfStep(version, reader.contract, plan)) {
    if (witness !== undefined && space.accepts(witness)) trial.examine(witness);
  }
  const isTraced = functionsOf(version, "upgrade").length > 0 && (plan.explain || trial.failures.size === 0);
  return isTraced ? traceStep(reader, { ...plan, draw }, variation.edgesOf, random) : undefined;
}

/** Where an artifact meets another schema unchanged, the solver finds a misfit that chance would not. */
function rejectedBy(reader: Space, writer: Space): JsonValue[] {
  const solution = writer.universe.solver.solve(writer.given, reader.given.slice(0, 1));
  const parts = solution.status === "found" ? [declaredPart(writer, solution.value)] : [];
  return parts.filter((part) => writer.accepts(part));
}
