import { jsonEqual } from "../json/equal.js";
import { isJsonObject, type JsonValue } from "../json/value.js";
import type { ModelForm, ModelTools } from "./engine.js";
import { type Model, ModelRejection, parseWith } from "./model.js";
import { type Details, type Failure, failure, failureAt } from "./result.js";
import { RESULT_LIMITS } from "./result-limits.js";

export const MODEL_TOOLS: ModelTools = { withoutIgnoredKeys, outputFault };

/** A payload without the keys that a model strips. Nothing where it rejects the payload, or a transform reads such a key. */
function withoutIgnoredKeys(model: Model, payload: unknown): unknown {
  const kept = (value: unknown, output: unknown): unknown => {
    if (Array.isArray(value) && Array.isArray(output)) return value.map((item, index) => kept(item, output[index]));
    if (!isJsonObject(value) || !isJsonObject(output)) return value;
    const keys = Object.keys(value).filter((key) => Object.hasOwn(output, key));
    return Object.fromEntries(keys.map((key) => [key, kept(value[key], output[key])]));
  };
  try {
    const output = parseWith(model, payload) as JsonValue;
    const stripped = kept(payload, output);
    return jsonEqual(parseWith(model, stripped), output) ? stripped : undefined;
  } catch {
    return undefined;
  }
}

/**
 * Why `emit` cannot write a value that should be the output of the normalized form's model. Only a downgrader's
 * function can undo a transform; without one, the model must leave the value as it is, or a reader would transform it twice.
 */
function outputFault(
  form: ModelForm,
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
