import { inferUpgrade, proveUpgrade, SchemaError } from "../../../src/compat/index.js";
import { defineContract } from "../../../src/index.js";
import { jsonEqual } from "../../../src/json/equal.js";
import { allOperations } from "../../../src/operations/operation.js";
import { Random } from "../../support/random.js";
import { readPairs } from "../corpus.js";
import { type Plant, plantsIn } from "../planted/plant.js";
import { ANNOTATE } from "../refute-upgrade.js";

const TARGET = 0.95;
/** Every so many schemas of each set. `PLANTED_OFFSET` chooses other ones. */
const STRIDES = { iglu: 3, mcp: 5, schemastore: 7 };

type Grade = { grade: "exact" | "missed" | "wrong"; note?: string };

/** Restructurings planted in real schemas must be inferred with no question, proved, and run both ways. */
export default async function (shared: string): Promise<boolean> {
  const offset = Number(process.env.PLANTED_OFFSET ?? 0);
  const random = new Random(offset + 1);
  const grades: (Grade & Plant)[] = [];
  for (const [set, stride] of Object.entries(STRIDES)) {
    for (const { id, new: schema } of readPairs(shared, set).filter((_, index) => index % stride === offset % stride)) {
      for await (const plant of plantsIn(schema, random)) {
        const { grade, note } = gradeOf(plant);
        grades.push({ grade, kind: plant.kind });
        if (grade === "wrong" || (note && process.argv.includes("--list"))) {
          console.log(`  ${grade}  ${id} ${plant.kind} ${plant.place}: ${note.slice(0, 330)}`);
        }
      }
    }
  }
  const count = (grade: string, some = grades): number => some.filter((each) => each.grade === grade).length;
  const planted = grades.filter(({ kind }) => kind !== "decoy");
  const share = count("exact", planted) / planted.length;
  const passed = share >= TARGET && count("wrong") === 0;
  const byKind = [...new Set(planted.map(({ kind }) => kind))].map((kind) => {
    const some = planted.filter((each) => each.kind === kind);
    return `${kind} ${count("exact", some)}/${some.length}`;
  });
  console.log(
    `Planted restructurings: ${count("exact", planted)} of ${planted.length} inferred exactly, proved and inverted`,
    `(${(100 * share).toFixed(1)}%, target ${100 * TARGET}%; ${byKind.join(", ")});`,
    `${count("wrong")} with a wrong operation stated, among those and ${grades.length - planted.length} decoys${passed ? "" : "  FAILED"}`,
  );
  return passed;
}

function gradeOf({ old, next, examples }: Plant): Grade {
  const { operations, questions } = inferUpgrade(old, next, ANNOTATE);
  const changing = allOperations(operations).filter(({ op }) => !["reserve", "case", "recurse"].includes(op));
  if (examples.length === 0)
    return changing.length > 0 ? { grade: "wrong", note: JSON.stringify(changing) } : { grade: "exact" };

  const limits = { maxDepth: 500 };
  const contract = defineContract({
    type: "t",
    ...ANNOTATE,
    limits,
    normalized: next,
    versions: { 1: { schema: old, upgrade: operations } },
  });
  try {
    contract.compile();
  } catch (error) {
    // Comparisons read a few schemas that a contract refuses, so those upgraders cannot be run.
    if (error instanceof SchemaError) return { grade: "missed", note: error.message };
    throw error;
  }
  const [{ upgrade }] = contract.versions;
  const results = examples.map(([document]) => attempt(upgrade, document));
  const stray = examples.findIndex(
    ([document, expected], index) => !isBetween(results[index] ?? document, document, expected),
  );
  if (stray >= 0) return { grade: "wrong", note: JSON.stringify([changing, results[stray], examples[stray][1]]) };

  const missed = (note: unknown): Grade => ({ grade: "missed", note: JSON.stringify([note, changing]) });
  if (questions.length > 0) return missed(questions.map(({ kind, path, witness }) => [kind, path, witness]));
  const proof = proveUpgrade(old, operations, next, ANNOTATE);
  if (proof.verdict !== "proved") return missed(proof);
  for (const [index, [document, expected]] of examples.entries()) {
    // A number near the largest double has no exact product, and is refused.
    if (results[index] === undefined && changing.some(({ op }) => op === "scale")) continue;
    if (!jsonEqual(results[index], expected)) return missed(["not upgraded", document]);
    const back = contract.emit("1", expected);
    if (!back.ok || !jsonEqual(back.payload, document)) return missed(["not inverted", back.issues ?? back.payload]);
  }
  return { grade: "exact" };
}

function attempt(upgrade, document): unknown {
  try {
    return upgrade(document);
  } catch (error) {
    if (error.name === "Refusal") return undefined;
    throw error;
  }
}

/** Whether each part of a result is as it was, or as it should be. Operations that do only some of the work are not wrong. */
function isBetween(result, before, expected): boolean {
  if (jsonEqual(result, before) || jsonEqual(result, expected)) return true;
  if (typeof result !== "object" || result === null) return false;
  return Object.keys({ ...before, ...expected, ...result }).every((key) =>
    isBetween(result[key], before?.[key], expected?.[key]),
  );
}
