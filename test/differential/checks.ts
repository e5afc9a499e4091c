// What must hold of the answers for a pair of schemas. Each check returns the fault that it finds.
import { checkInclusion } from "../../src/compat/inclusion.js";
import { compare } from "../../src/compat/index.js";
import { type Oracle, oracleFor } from "../support/hyperjump.js";
import type { Schema } from "./schemas.js";
import { type Document, documentOf } from "./universe.js";

export type Answer = ReturnType<typeof checkInclusion>;

/** Far below the default, so that a rare hard pair does not take the time of thousands of others. */
const budget = 500_000;

export function ask(writer: unknown, reader: unknown): Answer {
  return checkInclusion(writer, reader, { budget });
}

/** A schema, and what Hyperjump has said of it so far. */
export class Subject {
  private readonly verdicts = new Map<Document, boolean>();

  private constructor(
    readonly schema: Schema,
    private readonly oracle: Oracle,
  ) {}

  static async of(schema: Schema): Promise<Subject> {
    const budget = /\$\w*ref"/i.test(JSON.stringify(schema)) ? 50_000 : undefined;
    return new Subject(schema, await oracleFor(schema, "assert", budget));
  }

  accepts(document: Document): boolean {
    let verdict = this.verdicts.get(document);
    if (verdict === undefined) {
      verdict = this.oracle.judge(document.instance);
      this.verdicts.set(document, verdict);
    }
    return verdict;
  }
}

function breaks(writer: Subject, reader: Subject, document: Document): boolean {
  return writer.accepts(document) && !reader.accepts(document);
}

function witnessFault(writer: Subject, reader: Subject, witness: unknown): string | undefined {
  return breaks(writer, reader, documentOf(witness)) ? undefined : `false witness: ${JSON.stringify(witness)}`;
}

export function inclusionFault(
  answer: Answer,
  writer: Subject,
  reader: Subject,
  universe: Document[],
): string | undefined {
  if (answer.verdict === "breaking") return witnessFault(writer, reader, answer.witness);
  if (answer.verdict === "unknown") return undefined;
  const missed = universe.find((document) => breaks(writer, reader, document));
  return missed && `wrong compatible: ${JSON.stringify(missed.value)} breaks`;
}

function hasName(value: unknown, name: string): boolean {
  if (typeof value !== "object" || value === null) return false;
  return Object.entries(value).some(([key, member]) => key === name || hasName(member, name));
}

/** `compare` has to agree with `checkInclusion`, explain each break, and assume no less than it needs. */
export function comparisonFault(old: Subject, next: Subject, universe: Document[]): string | undefined {
  // A root that holds only definitions is compared definition by definition, which is another question.
  const [before, after] = [old, next].map(({ schema }) => ({ minLength: 0, ...schema }));
  const comparison = compare(before, after, { budget });
  for (const direction of ["backward", "forward"] as const) {
    const [writer, reader] = direction === "backward" ? [old, next] : [next, old];
    const outcome = comparison[direction];
    const { verdict } = ask(writer.schema, reader.schema);
    const changes = comparison.changes.filter(
      (change) => change.direction === direction || change.direction === "both",
    );
    if (verdict === "unknown" || outcome.verdict === "unknown") continue;
    if (verdict !== outcome.verdict.replace("conditional", "breaking")) {
      return `compare differs: ${direction} is ${outcome.verdict}, and checkInclusion says ${verdict}`;
    }
    if (
      outcome.verdict !== "compatible" &&
      !changes.some(({ severity }) => severity === "breaking" || severity === outcome.verdict)
    ) {
      return `compare has no finding: ${direction} is ${outcome.verdict}`;
    }
    const witnesses = changes.map((change) =>
      change.direction === "both" && direction === "forward" ? change.forwardWitness : change.witness,
    );
    for (const witness of ["witness" in outcome ? outcome.witness : undefined, ...witnesses]) {
      const fault = witness === undefined ? undefined : witnessFault(writer, reader, witness);
      if (fault !== undefined) return `compare gives a ${fault} (${direction})`;
    }
    if (outcome.verdict !== "conditional") continue;
    const missed = universe.find(
      (document) =>
        breaks(writer, reader, document) &&
        !outcome.assumptions.some(({ property }) => hasName(document.value, property)),
    );
    if (missed) return `compare is wrongly conditional: ${JSON.stringify(missed.value)} breaks ${direction}`;
  }
  return undefined;
}

const [A, B] = [{ $ref: "https://laws.invalid/a/root" }, { $ref: "https://laws.invalid/b/root" }];
const not = (schema: unknown) => ({ not: schema });
const equivalent = (name: string, left: unknown, right: unknown): Law[] => [
  [name, left, right],
  [`${name}, reversed`, right, left],
];

type Law = [name: string, writer: unknown, reader: unknown];

/** Inclusions that hold whatever A and B are. */
export const LAWS: Law[] = [
  ["A and B is within A", { allOf: [A, B] }, A],
  ["A is within A or B", A, { anyOf: [B, A] }],
  ...equivalent("double negation", A, not(not(A))),
  ...equivalent("De Morgan", not({ anyOf: [A, B] }), { allOf: [not(A), not(B)] }),
  ...equivalent("oneOf", { oneOf: [A, B] }, { anyOf: [A, B], not: { allOf: [A, B] } }),
  ...equivalent("if", { if: A, then: B }, { anyOf: [not(A), B] }),
  ...equivalent("a split by cases", A, { oneOf: [{ allOf: [A, B] }, { allOf: [A, not(B)] }] }),
  ...equivalent("items", { items: { allOf: [A, B] } }, { allOf: [{ items: A }, { items: B }] }),
  ...equivalent("contains", { type: "array", contains: A }, not({ items: not(A) })),
  ...equivalent(
    "a union in a member",
    { properties: { a: { anyOf: [A, B] } } },
    { anyOf: [{ properties: { a: A } }, { properties: { a: B } }] },
  ),
];

export function lawAnswer([, writer, reader]: Law, a: Schema, b: Schema): Answer {
  return checkInclusion(writer, reader, { budget, resources: { [A.$ref]: a, [B.$ref]: b } });
}
