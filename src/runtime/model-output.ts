import { isJsonObject } from "../json/value.js";
import type { ContractForm } from "./contract-form.js";
import { type Model, ModelRejection, parseWith } from "./model.js";
import { type Details, type Failure, failure, failureAt } from "./result.js";
import { RESULT_LIMITS } from "./result-limits.js";

/**
 * Why `emit` cannot write a value that should be the output of the normalized form's model. Only a downgrader's
 * function can undo a transform; without one, the model must leave the value as it is, or a reader would transform it twice.
 */
export function outputFault(
  form: ContractForm,
  value: unknown,
  hasFunction: boolean,
  details: Details,
  maxIssues: number,
): Failure | undefined {
  const model = form.model as Model;
  try {
    if (keeps(parseWith(model, value), value) || hasFunction) return undefined;
  } catch (cause) {
    if (!(cause instanceof ModelRejection))
      return failureAt("downgrader_threw", "", "A model failed.", { ...details, cause });
    // A value with the shape of the input was turned away by a refinement, and any other may be a transform's work.
    const isOutput =
      !form.validator.test(value, RESULT_LIMITS) && form.output?.validator.test(value, RESULT_LIMITS) !== false;
    if (!isOutput) return failure("invalid_value", cause.issues(maxIssues), details);
    if (hasFunction) return undefined;
  }
  const message = `The model of ${details.type} transforms this value, so writing it needs a "downgrade" function.`;
  return failureAt("no_downgrader", "", message, details);
}

/** Whether parsing changed nothing but to add defaults and strip unknown keys. */
function keeps(output: unknown, value: unknown): boolean {
  if (Array.isArray(output) && Array.isArray(value)) return value.every((item, index) => keeps(output[index], item));
  if (!isJsonObject(output) || !isJsonObject(value)) return output === value;
  return Object.keys(value).every(
    (key) => value[key] === undefined || !(key in output) || keeps(output[key], value[key]),
  );
}
