import type { Contract } from "../runtime/contract.js";
import { type Answer, Counter, note, type Question, type Sample } from "./impact-counter.js";
import { type Cause, isCause } from "./input/records.js";
import { listSources } from "./input/sources.js";
import type { Processor } from "./job.js";
import { Locator } from "./locator.js";
import { processSources } from "./pipeline.js";
import { inexactness, RecordReader } from "./record.js";
import { runOptions } from "./request.js";

export interface Impact {
  /** Every artifact that was read, of whatever type. */
  artifacts: number;
  /** Records that hold no readable artifact. Each example ends in its cause. */
  unreadable: Sample;
  /** Files in folders that were not read, because of their names. */
  skippedFiles: string[];
  /** One for each question. */
  answers: Answer[];
}

/** Reads stored artifacts once, and counts those that each finding touches. `contracts` give the layouts. */
export async function measureImpact(
  questions: readonly Question[],
  paths: readonly string[],
  contracts: readonly Contract[],
): Promise<Impact> {
  const selection = { pointer: [] };
  const options = runOptions({ paths, selection }, contracts);
  const reader = new RecordReader(new Locator(contracts, selection), options.maxRecordBytes);
  const counters = questions.map((question) => new Counter(question));
  const sources = listSources(paths);
  const impact: Impact = {
    artifacts: 0,
    unreadable: { count: 0, examples: [] },
    skippedFiles: sources.skipped,
    answers: counters.map(({ answer }) => answer),
  };
  const unreadable = (place: string, { message }: Cause): void => note(impact.unreadable, `${place}: ${message}`);

  const processor: Processor<void> = (task) =>
    reader.each(task, (artifact, line) => {
      const place = `${task.file}:${line}`;
      if (isCause(artifact)) return unreadable(place, artifact);
      const lost = inexactness(artifact);
      if (lost !== undefined) return unreadable(place, lost);
      impact.artifacts++;
      for (const counter of counters) counter.add(artifact, place);
    });
  for await (const _ of processSources(sources.files, processor, undefined, options));
  return impact;
}
