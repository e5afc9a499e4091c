import type { Segment } from "../../../json/pointer.js";
import { ancestry, isNamedBy, type Spot } from "../../space/spots.js";
import { describeValue } from "../properties/property.js";
import type { Run } from "../reader.js";
import { fieldOf, type Leaf } from "../trace/leaves.js";
import type { Route, Survey } from "../trace/survey.js";
import type { Sample } from "../trace/trace.js";

/** Something that a function does, and that the two schemas say it ought not to. */
export interface Objection {
  readonly kind: "placement" | "conversion";
  /** The leaves of the artifact that it is about, or the one that is added. Declaring any in `converts` settles it. */
  readonly about: readonly Leaf[];
  readonly run: Run;
  /** The places of the run's result that show it. */
  readonly shown: readonly { readonly segments: readonly Segment[] }[];
  /** Completes "The upgrader of 1.0.0 …". */
  readonly deed: string;
}

export type Expectation = (survey: Survey) => Iterable<Objection>;

/** Says what a sample's output should have been, if it is wrong, in words that complete "…, where". */
export type Judge = (sample: Sample) => string | false | undefined;

/** An expectation of single values. `judgeOf` gives a judge for each route that it has something to say about. */
export function ofEachSample(judgeOf: (route: Route, survey: Survey) => Judge | undefined): Expectation {
  return function* (survey) {
    for (const route of survey.routes) {
      const judge = judgeOf(route, survey);
      const sample = judge && route.samples.find(judge);
      if (sample === undefined) continue;
      const { from, to, input, output, at } = sample;
      const deed = `turns ${spelt(from, input)} into ${spelt(to, output)}, where ${judge?.(sample)}`;
      yield { kind: "conversion", about: [from], run: sample, shown: [{ segments: at }], deed };
    }
  };
}

export const nameOf = (leaf: Leaf): string => fieldOf(leaf) || "the root";

export const spelt = (leaf: Leaf, value = leaf.value): string => `${describeValue(value)} at ${nameOf(leaf)}`;

/** Whether one of `paths` names a spot, or a place that holds it. */
export function isCovered(paths: readonly string[], spot: Spot): boolean {
  return paths.some((path) => ancestry(spot).some((each) => isNamedBy(path, each)));
}
