import { formatPointer, isAtOrBelow } from "../../../json/pointer.js";
import { allOperations, type Operation } from "../../../operations/operation.js";
import { pointersOf } from "../../../operations/scope.js";
import { losesNothing } from "../claims/loses-nothing.js";
import { refusesNothing } from "../claims/refuses-nothing.js";
import { type Place, placesOf } from "../places.js";
import { nameOf } from "../proof.js";
import type { Step } from "../step.js";
import { Upgrade } from "../upgrade.js";
import { type Answer, type Inference, withFirstAnswers } from "./inference.js";

const REASONS = {
  refuses: "The next version has no way to say this.",
  loses: "The next version does not tell these apart.",
} as const;

const holds = (operations: readonly Operation[], culprit: Operation): boolean =>
  allOperations(operations).includes(culprit);

/**
 * An operation that would lose or refuse data is no longer stated, but asked about, with those that build on it. One
 * in a first answer gets a reason, and the answer says what it does.
 */
export function withLossesAsked(step: Step, { operations: stated, questions: asked }: Inference): Inference {
  const inference: Inference = { operations: [...stated], questions: [...asked] };
  for (let added = 0; ; ) {
    const upgrade = new Upgrade(step, withFirstAnswers(inference));
    const refusal = refusesNothing(upgrade);
    const objection = refusal ?? losesNothing(upgrade);
    const culprit = objection?.operation;
    if (!objection || !culprit) return inference;
    const outcome = refusal ? "refuses" : "loses";
    const excuse = (operation: Operation): Operation => {
      if (operation === culprit) return { ...operation, reason: REASONS[outcome] };
      const isWithin = "operations" in operation && holds(operation.operations, culprit);
      return isWithin ? { ...operation, operations: operation.operations.map(excuse) } : operation;
    };

    const index = inference.operations.findIndex((each) => holds([each], culprit));
    if (index < 0) {
      const answer = inference.questions
        .map(({ answers }) => answers[0] as Answer)
        .find((each) => holds(each.operations, culprit)) as Answer;
      Object.assign(answer, {
        outcome: answer.outcome === "refuses" ? "refuses" : outcome,
        operations: answer.operations.map(excuse),
      });
      continue;
    }
    const [first, ...later] = inference.operations.splice(index) as [Operation, ...Operation[]];
    const [, place] = pointersOf(first);
    const dependent = first.op === "omit" ? [] : later.filter((each) => isAtOrBelow(pointersOf(each)[0], place));
    inference.operations.push(...later.filter((operation) => !dependent.includes(operation)));
    inference.questions.splice(added++, 0, {
      kind: "loss",
      path: formatPointer((placesOf([first]).find(({ operation }) => operation === culprit) as Place).before),
      message: `${nameOf(culprit)} would ${refusal ? "refuse some documents" : "give some documents one result"}. May it?`,
      ...(objection.verdict === "fails" && { witness: objection.witness }),
      answers: [{ label: "It may", outcome, operations: [excuse(first), ...dependent] }],
    });
  }
}
