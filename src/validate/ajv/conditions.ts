import { _, not, type SchemaObject } from "ajv";
import type { Plan } from "../plan.js";
import { demandStep, step } from "./step.js";
import type { Translation } from "./translation.js";

/** The keywords that ask whether a subschema holds, and go on either way. */
export function* conditionSteps(plan: Plan, translation: Translation): Generator<SchemaObject> {
  if (plan.not) {
    const excluded = translation.trial(plan.not);
    yield demandStep((writer) => not(writer.attempt(excluded)));
  }
  if (plan.condition && (plan.ifTrue || plan.ifFalse)) {
    const condition = translation.trial(plan.condition);
    const ifTrue = translation.part(plan.ifTrue, undefined);
    const ifFalse = translation.part(plan.ifFalse, undefined);
    yield step((writer) => {
      writer.gen.if(
        writer.attempt(condition),
        () => writer.apply(ifTrue),
        () => writer.apply(ifFalse),
      );
    });
  }
  if (plan.contains ?? plan.node.dependentRequired ?? plan.node.dependentSchemas) {
    yield demandStep((writer) => _`${writer.helper("presenceHolds")}(${writer.use(plan)}, ${writer.data}, this)`);
  }
}
