import { append } from "../../../collections/groups.js";
import { jsonEqual } from "../../../json/equal.js";
import type { ReadingOptions } from "../../../schema/options.js";
import type { Change, Direction, NamedComparison, Outcome } from "../../change.js";
import { atRoot, byGravity, type Finding, fingerprinted } from "../../finding.js";
import type { ComparisonOptions, Side } from "../../options.js";
import { bumpFor, largestBump } from "../../policy.js";
import { referenceDangling } from "../../rules/operation.js";
import { compareSchemas } from "../../schemas.js";
import { inOwnDialect } from "../api-dialect.js";
import { compareSchemaMaps } from "../schema.js";
import { subjectOf, unreadMembers } from "../unread.js";
import { Description } from "./description.js";
import type { Flow, Operation } from "./model.js";
import { compareOperations } from "./operations.js";
import { Review } from "./review.js";
import { compareSlots, compileSlots } from "./slots.js";

/** One kind of API description. */
export interface ApiReader {
  /** How its schemas read in each direction of travel. */
  readonly reading: Record<Flow, ReadingOptions>;
  operationsOf(description: Description): Operation[];
}

const TITLES = { input: "what the service receives", output: "what the service sends" } as const;

/** Compares two API descriptions. There is one comparison for all that the service receives, and one for all that it sends. */
export function compareApis(reader: ApiReader, old: Side, next: Side, options: ComparisonOptions): NamedComparison[] {
  const review = new Review(new Description(old, reader.reading), new Description(next, reader.reading));
  compareOperations(review, reader.operationsOf(review.old), reader.operationsOf(review.next));
  if (review.operations === 0) return compareLibraries(review, old, next, options);

  const slots = compileSlots(review);
  review.warnOfDangling();
  const isEdited = review.unchanged.hasEditedProse || !jsonEqual(old.document.value, next.document.value);
  const solve = (kind: Flow): NamedComparison => {
    const heading = {
      name: `${options.name ?? next.document.name}: ${TITLES[kind]}`,
      kind,
      scope: scopeOf(kind, options),
    };
    return compareSlots(
      review,
      slots.filter(({ flow }) => flow === kind),
      heading,
      options,
    );
  };
  const [input, output] = [solve("input"), solve("output")];
  const repeats = foldRepeats(input.changes, output.changes);
  const finish = (solved: NamedComparison, kind: Flow): NamedComparison => {
    const own = [...fingerprinted(operationFindings(review, kind), { scope: scopeOf(kind, options) }).values()];
    const changes = [...own, ...solved.changes.filter((change) => !repeats.has(change))].sort(byGravity);
    const edits = changes.filter(({ rule }) => rule !== referenceDangling.id);
    return {
      ...solved,
      backward: gravest(solved.backward, own, "backward", kind),
      forward: gravest(solved.forward, own, "forward", kind),
      bump: largestBump([
        solved.bump,
        bumpFor({ changes: edits, kind }),
        isEdited && kind === "input" ? "patch" : "none",
      ]),
      changes,
    };
  };
  return [{ ...finish(input, "input"), operations: review.operations }, finish(output, "output")];
}

/** With no operations, a description is a library of schemas for others, or has its operations under a wrong key. */
function compareLibraries(review: Review, old: Side, next: Side, options: ComparisonOptions): NamedComparison[] {
  const schemasOf = (side: Side, description: Description): Side =>
    inOwnDialect({ ...side, fragment: description.schemasIn(side.document).pointer });
  const comparisons = compareSchemaMaps(schemasOf(old, review.old), schemasOf(next, review.next), options);
  const unread = unreadMembers(review.old.root, review.next.root, [
    "components",
    "definitions",
    "parameters",
    "responses",
  ]);
  if (comparisons.length > 0 && unread.length === 0) return comparisons;
  const heading = { name: options.name ?? next.document.name, kind: "schema", scope: options.scope ?? "" } as const;
  return [...comparisons, ...compareSchemas([subjectOf(heading, review.next.root, unread)], options)];
}

function scopeOf(kind: Flow, { scope = "" }: ComparisonOptions): string {
  return JSON.stringify([scope, kind]);
}

/** One finding for each edit, such as to a shared parameter or the list of servers, with the operations that it reaches. */
function operationFindings(review: Review, kind: Flow): Finding[] {
  const groups = new Map<string, Review["findings"]>();
  for (const each of review.findings) {
    const { rule, message, old, new: next } = each.finding;
    if (each.flow === kind)
      append(groups, JSON.stringify([rule.id, message, old?.file, old?.pointer, next?.file, next?.pointer]), each);
  }
  return [...groups.values()].map((group) => {
    const [{ operation, finding }] = group.sort((a, b) => (a.operation.key < b.operation.key ? -1 : 1)) as [
      Review["findings"][number],
    ];
    const { example, ...rest } = finding;
    const { change, identity } = atRoot(rest);
    return {
      change: {
        ...change,
        message: `In ${operation.name}, ${change.message}`,
        operations: [...new Set(group.map((each) => each.operation.name))],
        ...(example && { example: example() }),
      },
      identity: [...identity, ...new Set(group.map((each) => each.operation.key))],
    };
  });
}

/**
 * A component may travel both ways, and a finding that counts in every mode is then made twice. Gives the operations of
 * one to the other, and returns it. A finding stays if it has a value that existing clients fail on.
 */
function foldRepeats(received: readonly Change[], sent: readonly Change[]): Set<Change> {
  const keyOf = ({ rule, severity, old, new: next }: Change): string =>
    JSON.stringify([rule, severity, old?.file, old?.pointer, next?.file, next?.pointer]);
  const isShared = ({ direction, operations, severity }: Change): boolean =>
    direction === "both" && operations !== undefined && severity !== "unknown";
  const inputs = new Map(received.filter(isShared).map((change) => [keyOf(change), change]));
  const repeats = new Set<Change>();
  for (const output of sent.filter(isShared)) {
    const input = inputs.get(keyOf(output));
    if (!input || (input.witness !== undefined && output.forwardWitness !== undefined)) continue;
    const [kept, repeat] = output.forwardWitness === undefined ? [input, output] : [output, input];
    kept.operations = [...new Set([kept, repeat].flatMap(({ operations = [] }) => operations))];
    repeats.add(repeat);
  }
  return repeats;
}

/** The solver's verdict, unless a finding about an operation is graver. Its example is then the witness. */
function gravest(solved: Outcome, changes: readonly Change[], direction: Direction, kind: Flow): Outcome {
  const protectsClients = (direction === "backward") === (kind === "input");
  const counted = changes.filter(
    (change) => change.direction === direction || (change.direction === "both" && protectsClients),
  );
  const broken = counted.find(({ severity }) => severity === "breaking");
  const open = counted.find(({ severity }) => severity === "unknown");
  const location = open?.new ?? open?.old;
  if (solved.verdict === "breaking") return solved;
  if (broken) return { verdict: "breaking", witness: broken.example ?? broken.message };
  return open && location ? { verdict: "unknown", reason: open.message, location } : solved;
}
