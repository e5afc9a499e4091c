import { measureImpact } from "../bulk/impact.js";
import type { Answer, Question } from "../bulk/impact-counter.js";
import { InputError } from "../json/input-error.js";
import { nodeOf } from "../workspace/schemas/schema-files.js";
import type { VersionedType } from "./families/versioned-type.js";
import { type JudgedPair, judgePair } from "./pair.js";
import type { GatedComparison, Problem } from "./report.js";
import type { Waivers } from "./waivers.js";

export interface Stored {
  pairs: JudgedPair[];
  artifacts: number;
  problems: Problem[];
}

/** Counts the stored artifacts that each finding touches, and judges again where one contradicts an assumption. */
export async function withStoredData(
  pairs: readonly JudgedPair[],
  paths: readonly string[],
  types: readonly VersionedType[],
  waivers: Waivers,
): Promise<Stored> {
  // An artifact is written under a root schema, not under a definition or a tool.
  const asked = pairs.filter(({ comparisons }) => comparisons.length === 1 && comparisons[0]?.kind === "schema");
  const contracts = types.flatMap(({ migration }) => migration?.contract ?? []);
  const questions = asked.map((judged) => questionFor(judged, types));
  const { artifacts, unreadable, skippedFiles, answers } = await measureImpact(questions, paths, contracts);
  const examples = unreadable.examples.join("; ");
  if (artifacts === 0) throw new InputError(`--data found no artifact in ${paths.join(", ")}. ${examples}`.trim());

  const answerFor = new Map(asked.map((judged, index) => [judged, answers[index]]));
  const files = skippedFiles.slice(0, 3).join(", ");
  const gaps = [
    unreadable.count > 0 &&
      `Stored records that could not be read, and are not counted: ${unreadable.count}. ${examples}`,
    skippedFiles.length > 0 && `Files that were passed over for their names: ${skippedFiles.length}, such as ${files}.`,
  ];
  const location = { file: paths[0] as string };
  return {
    pairs: pairs.map((judged) => withAnswer(judged, answerFor.get(judged), waivers)),
    artifacts,
    problems: gaps.flatMap((message) =>
      message ? { rule: "data-unreadable", severity: "warning", message, location } : [],
    ),
  };
}

function questionFor(
  { pair: { old, next, about }, comparisons }: JudgedPair,
  types: readonly VersionedType[],
): Question {
  return {
    type: types.find(({ type }) => type === about.versions?.type)?.type,
    version: about.versions?.old,
    old: nodeOf(old),
    new: nodeOf(next),
    changes: comparisons.flatMap(({ changes }) => changes),
  };
}

function withAnswer(judged: JudgedPair, answer: Answer | undefined, waivers: Waivers): JudgedPair {
  if (answer === undefined) return judged;
  const { pair } = judged;
  const { changes: earlier } = judged.comparisons[0] as GatedComparison;
  const isDoubted = answer.evidence.length > 0 && earlier.some(({ severity }) => severity === "conditional");
  const evidence = [...(pair.evidence ?? []), ...answer.evidence];
  const comparisons = (isDoubted ? judgePair({ ...pair, evidence }, waivers) : judged).comparisons.map(
    (comparison) => ({
      ...comparison,
      stored: answer.stored,
      changes: comparison.changes.map((change) => {
        const counted =
          earlier.find(({ fingerprint }) => fingerprint === change.fingerprint) ??
          earlier.find(({ path, direction }) => path === change.path && direction === change.direction);
        return { ...change, impact: counted && answer.impacts.get(counted.fingerprint) };
      }),
    }),
  );
  return { pair, comparisons };
}
