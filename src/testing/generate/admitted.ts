import type { JsonValue } from "../../json/value.js";
import { type Model, ModelRejection, parseWith } from "../../runtime/model.js";
import { copyOf } from "../space/spots.js";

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
