import { InputError } from "../../json/input-error.js";
import type { JsonValue } from "../../json/value.js";
import { copyOf } from "../../json/value.js";
import { type Model, ModelRejection, parseWith } from "../../runtime/model.js";

/** How often a value is drawn for a model whose refinements turn it away. */
const ATTEMPTS = 5000;

/** Tells whether a model, which may ask more than its export shows, takes a value. With no model, all are taken. */
export function admittedBy(model: Model | undefined): (value: JsonValue) => boolean {
  return (value) => {
    try {
      if (model) parseWith(model, copyOf(value));
      return true;
    } catch (thrown) {
      if (thrown instanceof ModelRejection) return false;
      throw thrown;
    }
  };
}

/** Draws until the model, which may take less than its export does or more, agrees that a value is valid or invalid. */
export function drawAgreed(model: Model | undefined, isValid: boolean, draw: () => JsonValue): JsonValue {
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const value = draw();
    if (model === undefined || admittedBy(model)(value) === isValid) return value;
  }
  throw new InputError(
    `The model ${isValid ? "rejected" : "accepted"} ${ATTEMPTS} values in a row that its JSON Schema ${isValid ? "accepts" : "rejects"}. State its refinements as checks that it exports, such as a pattern or a bound.`,
  );
}
