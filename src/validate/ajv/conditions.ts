import { _, type SchemaObject } from "ajv";
import type { Plan } from "../plan.js";
import { demandStep, PASS, step } from "./step.js";
import type { Translation } from "./translation.js";

/** The keywords that ask whether a subschema holds, and go on either way. */
export function* conditionSteps(plan: Plan, translation: Translation): Generator<SchemaObject> {
  const { not, condition, contains, node } = plan;
  if (not) yield demandStep((writer) => _`!${writer.call(not)}`);
  if (condition && (plan.ifTrue || plan.ifFalse)) {
    const ifTrue = translation.part(plan.ifTrue, undefined);
    const ifFalse = translation.part(plan.ifFalse, undefined);
    yield step((writer) => {
      writer.gen.if(
        writer.call(condition),
        () => writer.apply(ifTrue),
        () => writer.apply(ifFalse),
      );
    });
  }
  if (contains ?? node.dependentRequired ?? node.dependentSchemas) {
    yield demandStep((writer) => _`${writer.helper("presenceHolds")}(${writer.use(plan)}, ${writer.data}, ${PASS})`);
  }
}
