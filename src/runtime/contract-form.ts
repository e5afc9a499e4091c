import { isModel } from "../schema/model.js";
import type { SchemaOptions } from "../schema/options.js";
import type { PlanValidator } from "../validate/plan-validator.js";
import type { Engine } from "./engine.js";
import { Form } from "./form.js";
import type { Model } from "./model.js";

/** A version or the normalized form, given as a JSON Schema or as a model. A model's `schema` is its export. */
export class ContractForm extends Form {
  /** Where it is set, it decides what is valid. */
  readonly model: Model | undefined;
  /** What a payload passes before it is carried. A model judges it on the way, so then it need only be JSON. */
  readonly screenForm: Form = this;
  #output: { form?: Form } | undefined;

  constructor(given: object | boolean, options: SchemaOptions, title: string, owner: string, engine: Engine) {
    super(engine.schemaOf(given, title), options, title, owner, engine);
    if (!isModel(given) || !("validate" in given["~standard"])) return;
    this.model = given as Model;
    this.screenForm = new Form(true, {}, `${title} screen`, owner, engine);
  }

  get screen(): PlanValidator {
    return this.screenForm.validator;
  }

  /** What the model gives. It is absent where JSON Schema cannot say that, as with a `Date`. */
  get output(): Form | undefined {
    if (this.model === undefined || this.#output !== undefined) return this.#output?.form;
    try {
      const schema = this.model["~standard"].jsonSchema.output({ target: "draft-2020-12" });
      const form = new Form(schema, { formats: "annotate" }, `${this.title} output`, this.owner, this.engine);
      this.#output = form.validator && { form };
    } catch {
      this.#output = {};
    }
    return this.#output.form;
  }
}
