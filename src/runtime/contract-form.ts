import { isModel, jsonSchemaOf } from "../schema/model.js";
import type { SchemaOptions } from "../schema/options.js";
import { compileSchema } from "../schema/schema-set.js";
import { Validator } from "../validate/validator.js";
import { Form } from "./form.js";
import type { Model } from "./model.js";

/** A version or the normalized form, given as a JSON Schema or as a model. A model's `schema` is its export. */
export class ContractForm extends Form {
  /** Where it is set, it decides what is valid. */
  readonly model: Model | undefined;
  #anyJson: Validator | undefined;

  constructor(given: object | boolean, options: SchemaOptions, title: string, owner: string) {
    super(jsonSchemaOf(given, title) as object | boolean, options, title, owner);
    if (isModel(given) && "validate" in given["~standard"]) this.model = given as Model;
  }

  /** What a payload passes before it is carried. A model judges it on the way, so then it need only be JSON. */
  get screen(): Validator {
    if (this.model === undefined) return this.validator;
    this.#anyJson ??= new Validator(compileSchema(true));
    return this.#anyJson;
  }
}
