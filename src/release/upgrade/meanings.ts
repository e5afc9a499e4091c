import type { Change } from "../../compat/change.js";
import type { Question } from "../../compat/upgrade/infer/inference.js";
import type { Operation } from "../../operations/operation.js";
import { ANY } from "../../operations/path.js";
import { interpreter } from "../../operations/standard-interpreter.js";

export const leaveAlone = (label: string): Question["answers"] => [{ label, outcome: "keeps", operations: [] }];

/** No proof and no test could tell an upgrader that ignores a changed `x-meaning` from a finished one. */
export function questionsOfMeaning(breaks: readonly Change[], operations: readonly Operation[]): Question[] {
  return breaks
    .filter(({ old }) => old?.pointer.endsWith("/x-meaning"))
    .flatMap(({ path, uses = [], message }) =>
      [path, ...uses].map((place) => ({
        kind: "unit",
        path: place.includes(ANY) ? place : interpreter.followPointer(operations, place),
        message: `${message} Convert the value with a "map" or a "call".`,
        answers: leaveAlone("Old values hold as they are"),
      })),
    );
}
