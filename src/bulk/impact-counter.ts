import type { Change } from "../compat/change.js";
import { parsePointer } from "../json/pointer.js";
import type { JsonValue } from "../json/value.js";
import type { SchemaNode } from "../schema/node.js";
import type { Issue } from "../validate/issue.js";
import { Validator } from "../validate/validator.js";
import type { Artifact } from "./locator.js";
import { hasAnyAt, isWithin } from "./paths.js";
import { limitsOf } from "./record.js";
import { MOST_EXAMPLES } from "./replay/groups.js";
import { MOST_ISSUES } from "./replay/processor.js";

/** One comparison, to hold stored artifacts against. */
export interface Question {
  /** Artifacts that name another type or version are left out. Those that name none count if `old` accepts them. */
  type?: string | undefined;
  version?: string | undefined;
  old: SchemaNode;
  new: SchemaNode;
  changes: readonly Change[];
}

/** How many artifacts, and the first few as `file:line`. */
export interface Sample {
  count: number;
  examples: string[];
}

export interface Answer {
  /** How many artifacts were written under the old schema. */
  stored: number;
  /** By fingerprint. Forward findings have no entry: they concern what is yet to be written. */
  impacts: Map<string, Sample>;
  /**
   * Payloads that the old schema accepts and the new one rejects: the first of all, and the first for each finding.
   * Any of them contradicts a `conditional` verdict; they are fit for `ComparisonOptions.evidence`.
   */
  evidence: { source: string; value: JsonValue }[];
}

interface Finding {
  change: Change;
  /** Its path and those of its other uses. */
  patterns: string[][];
  sample: Sample;
}

/** Works out the answer to one question, artifact by artifact. */
export class Counter {
  readonly answer: Answer = { stored: 0, impacts: new Map(), evidence: [] };
  private readonly old: Validator;
  private readonly next: Validator;
  /** A break touches the artifacts that it makes invalid; any other finding, those with a value at its place. */
  private readonly breaks: Finding[] = [];
  private readonly others: Finding[] = [];

  constructor(private readonly question: Question) {
    this.old = new Validator(question.old);
    this.next = new Validator(question.new);
    for (const change of question.changes.filter(({ direction }) => direction !== "forward")) {
      const patterns = [change.path, ...(change.uses ?? [])].map(parsePointer).filter((path) => path !== undefined);
      const sample: Sample = { count: 0, examples: [] };
      const isBreak = change.direction === "backward" && !["warning", "info"].includes(change.severity);
      (isBreak ? this.breaks : this.others).push({ change, patterns, sample });
      this.answer.impacts.set(change.fingerprint, sample);
    }
  }

  add(artifact: Artifact, place: string): void {
    const { type, version, payload } = artifact;
    const limits = limitsOf(artifact);
    const { question, answer } = this;
    const differs = (written: unknown, asked: string | undefined) => (written ?? asked) !== (asked ?? written);
    if (differs(type, question.type) || differs(version, question.version) || !this.old.test(payload, limits)) return;
    answer.stored++;
    const touched = new Set(this.others.filter(({ patterns }) => patterns.some((at) => hasAnyAt(payload, at))));
    if (!this.next.test(payload, limits)) {
      const blamed = this.next.explain(payload, MOST_ISSUES).flatMap((issue) => blame(issue, this.breaks));
      if (answer.evidence.length === 0 || blamed.some(({ sample }) => sample.count === 0)) {
        answer.evidence.push({ source: `stored artifact ${place}`, value: payload });
      }
      for (const finding of blamed) touched.add(finding);
    }
    for (const { sample } of touched) note(sample, place);
  }
}

/** The findings that best explain an issue: at its very place and keyword, at its place, or else above or below it. */
function blame({ path, code }: Issue, findings: readonly Finding[]): Finding[] {
  const segments = parsePointer(path) ?? [];
  const closeness = findings.map(({ change, patterns }) => {
    const related = patterns.filter((pattern) => isWithin(segments, pattern.slice(0, segments.length)));
    const distance = Math.min(...related.map(({ length }) => Math.abs(length - segments.length)));
    return (change.new?.pointer.split("/").slice(-2).includes(code) ? 0.5 : 0) - distance;
  });
  const best = Math.max(...closeness);
  return Number.isFinite(best) ? findings.filter((_, index) => closeness[index] === best) : [];
}

export function note(sample: Sample, example: string): void {
  if (sample.count++ < MOST_EXAMPLES) sample.examples.push(example);
}
