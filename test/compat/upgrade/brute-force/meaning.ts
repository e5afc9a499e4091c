import { proveUpgrade } from "../../../../src/compat/index.js";
import { jsonKey } from "../../../../src/json/equal.js";
import { Random } from "../../../support/random.js";
import { runner } from "./cases.js";
import { EditMaker, isWellFormed, SIZES, withSlip } from "./edits.js";
import type { Outcome } from "./judge.js";
import { accepts, type Box, boxed, boxesIn, read, round, track, unboxed } from "./tracking.js";

function isMisconverted({ old, next }: Box): boolean {
  if (!old?.unit || !next.unit || typeof old.value === "object" || !Number(old.value)) return false;
  return round((Number(old.value) * SIZES[old.unit]) / SIZES[next.unit]) !== Number(next.value);
}

function strandingOf({ old, next, isMoved }: Box, boxes: Box[]): string | undefined {
  if (next.isDeclared || old?.isDeclared === false || next.owner.fields.length === 0) return undefined;
  if (isMoved) return "a field is moved to an undeclared name";
  const before = boxes.find((box) => box.next === next.owner).old;
  if (!before?.fields.includes(next.pointer.split("/").at(-1))) return undefined;
  return next.owner.fields.some((name) => !before.fields.includes(name)) ? "a rename is forgotten" : undefined;
}

/** Holds the verdict on one random edit of units and names to where each number and each member lands. */
export function judgeMeaning(seed: number): Outcome {
  const random = new Random(seed);
  const edit = new EditMaker(random).root();
  const [old, next] = edit.schemas;
  let { operations } = edit;
  for (let slips = random.pick([0, 1, 1, 1, 2]); slips > 0; slips--) {
    const slipped = withSlip(random, operations);
    if (isWellFormed(slipped)) operations = slipped;
  }
  const run = runner(operations, (condition) => (value) => accepts({}, condition, value));
  const flawsOf = (document): string[] => {
    const result = run(document);
    if (result === undefined) return ["one is refused"];
    if (!accepts(next, next, result)) return ["a result is rejected"];
    const top = boxed(document);
    read(old, "old", top);
    track(top, operations);
    if (jsonKey(unboxed(top)) !== jsonKey(result)) throw new Error(`${JSON.stringify(document)} is tracked wrongly`);
    read(next, "next", top);
    const boxes = boxesIn(top);
    return boxes.flatMap((box) => (isMisconverted(box) ? "a unit is not converted" : (strandingOf(box, boxes) ?? [])));
  };

  const proof = proveUpgrade(old, operations, next, { writers: "declared", budget: 200_000 });
  const report = (fault: string, document) => ({
    verdict: proof.verdict,
    fault: `Seed ${seed}: ${fault}. ${JSON.stringify({ old, operations, next, document, proof })}`,
  });
  if (proof.verdict === "proved") {
    for (const document of edit.documents.filter((each) => accepts(old, old, each))) {
      const [flaw] = flawsOf(document);
      if (flaw) return report(flaw, document);
    }
  } else if (proof.verdict === "fails" && proof.cause === "unit") {
    const { witness } = proof;
    if (!accepts(old, old, witness) || !flawsOf(witness).includes("a unit is not converted")) {
      return report("the witness is converted", witness);
    }
  }
  return { verdict: proof.verdict };
}
