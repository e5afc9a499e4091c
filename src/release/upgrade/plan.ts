import type { Change } from "../../compat/change.js";
import { inferStep } from "../../compat/upgrade/infer/infer.js";
import type { Question } from "../../compat/upgrade/infer/inference.js";
import { Step } from "../../compat/upgrade/step.js";
import { breaksBetween } from "../../gate/families/contract.js";
import type { VersionedType } from "../../gate/families/versioned-type.js";
import type { Operation } from "../../operations/operation.js";
import { ANY } from "../../operations/path.js";
import { interpreter } from "../../operations/standard-interpreter.js";
import { nodeOf } from "../../workspace/schemas/schema-files.js";
import { withOldOutput } from "./model-output.js";
import { type Ask, doubtAt, settle, type Upgrader } from "./settle.js";

export interface Passage {
  /** Two files of the type. */
  from: string;
  to: string;
  /** What questions call the step. */
  title: string;
  isModel?: boolean;
}

/** What the writers of one file may write, and the readers of another do not read as they meant it. */
export function breaksOf(versioned: VersionedType, from: string, to: string): Change[] {
  return breaksBetween(versioned.side(from), versioned.side(to), "backward", versioned.files.policyOf(to));
}

/** The upgrader between two schemas, or `undefined` where payloads can pass as they are. */
export async function planUpgrader(
  versioned: VersionedType,
  passage: Passage,
  ask?: Ask,
): Promise<Upgrader | undefined> {
  const { from, to, title, isModel } = passage;
  // No operation can answer for a refinement. Generated artifacts test it.
  const breaks = breaksOf(versioned, from, to).filter(
    (change) => ![change.old, change.new].some((at) => at?.pointer.endsWith("/x-refinements")),
  );
  const { files } = versioned;
  const { writers = "declared", budget } = files.policyOf(to);
  const options = { ...files.readingOf(to, versioned.optionsOf(to)), writers, ...(budget !== undefined && { budget }) };
  const step = new Step(nodeOf(versioned.side(from)), nodeOf(versioned.side(to)), options);
  const answered = (upgrader: Upgrader): Promise<Upgrader> =>
    settle(step, upgrader, async (question) => ask?.(question, title));

  let upgrader: Upgrader = breaks.length > 0 ? inferStep(step) : { operations: [], questions: [] };
  upgrader.questions.push(...questionsOfMeaning(breaks, upgrader.operations));
  upgrader = await answered(upgrader);
  if (isModel) {
    const isOpen = upgrader.questions.length > 0;
    upgrader = withOldOutput(step, upgrader);
    if (!isOpen) upgrader = await answered(upgrader);
  }
  return breaks.length + upgrader.operations.length + upgrader.questions.length > 0 ? upgrader : undefined;
}

/** No proof and no test could tell an upgrader that ignores a changed `x-meaning` from a finished one. */
function questionsOfMeaning(breaks: readonly Change[], operations: readonly Operation[]): Question[] {
  return breaks
    .filter(({ old }) => old?.pointer.endsWith("/x-meaning"))
    .flatMap(({ path, uses = [], message }) =>
      [path, ...uses].map((place) => {
        const heir = place.includes(ANY) ? place : interpreter.followPointer(operations, place);
        return doubtAt(heir, `${message} Convert the value with a "map" or a "call".`, "Old values hold as they are");
      }),
    );
}
