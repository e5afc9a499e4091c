import type { Segment } from "../../../json/pointer.js";
import { oncePer } from "../../../view/once.js";
import { ancestry, isNamedBy, type Spot } from "../../space/spots.js";
import { describeValue } from "../properties/property.js";
import { fieldOf, type Leaf } from "../trace/leaves.js";
import type { Survey } from "../trace/survey.js";
import type { Flow, Run, Sample } from "../trace/trace.js";

/** Something that a function does, and that the two schemas say it ought not to. */
export interface Objection {
  readonly kind: "placement" | "conversion";
  /** The places of the artifact that it is about. Declaring any of them in `converts` settles it. */
  readonly sources: readonly Leaf[];
  /** Stands in for the sources where the function adds a value. */
  readonly added?: Leaf;
  readonly run: Run;
  /** The places of the run's result that show it. */
  readonly shown: readonly (readonly Segment[])[];
  /** Completes "The upgrader of 1.0.0 …". */
  readonly deed: string;
}

export type Expectation = (survey: Survey) => Iterable<Objection>;

export const UNCHANGED = "neither its name nor its schema gives it another meaning";

export const nameOf = (leaf: Leaf): string => fieldOf(leaf) || "the root";

/** The one of `paths` that names a spot, or a place that holds it. */
export function covering(paths: readonly string[], spot: Spot): string | undefined {
  return paths.find((path) => ancestry(spot).some((each) => isNamedBy(path, each)));
}

/** That a sample of a flow has the wrong output. `expected` completes "…, where". */
export function misconverted({ from, to }: Flow, sample: Sample, expected: string): Objection {
  const deed = `turns ${describeValue(sample.input)} at ${nameOf(from)} into ${describeValue(sample.output)} at ${nameOf(to)}, where ${expected}`;
  return { kind: "conversion", sources: [from], run: sample, shown: [sample.at], deed };
}

/** The samples of some flows, those with the shortest input first, since they make the plainest examples. */
export const samplesOf = oncePer((flows: readonly Flow[]): readonly [Flow, Sample][] => {
  const length = ({ input }: Sample) => (input ? String(input).length : 99);
  return flows
    .flatMap((flow) => flow.samples.map((sample): [Flow, Sample] => [flow, sample]))
    .sort((a, b) => length(a[1]) - length(b[1]));
});
