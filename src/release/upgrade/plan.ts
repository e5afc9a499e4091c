import type { Change } from "../../compat/change.js";
import { inferStep } from "../../compat/upgrade/infer/infer.js";
import { Step } from "../../compat/upgrade/step.js";
import type { VersionedType } from "../../gate/families/versioned-type.js";
import { nodeOf } from "../../workspace/schemas/schema-files.js";
import { questionsOfMeaning } from "./meanings.js";
import { withOldOutput } from "./model-output.js";
import { type Ask, settle, type Upgrader } from "./settle.js";

export interface Passage {
  /** Two files of the type. */
  from: string;
  to: string;
  /** What questions call the step. */
  title: string;
  /** What the writers of the first may write, and the second does not read as they meant it. */
  breaks: readonly Change[];
  isModel?: boolean;
}

/** The upgrader between two schemas, or `undefined` where payloads can pass as they are. */
export async function planUpgrader(
  versioned: VersionedType,
  passage: Passage,
  ask?: Ask,
): Promise<Upgrader | undefined> {
  const { from, to, title, isModel } = passage;
  // No operation can answer for a refinement. Generated artifacts test it.
  const breaks = passage.breaks.filter(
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
