import { oncePer } from "../../../collections/once.js";
import { buildContract } from "../../../runtime/build.js";
import type { Contract } from "../../../runtime/contract.js";
import type { Engine } from "../../../runtime/engine.js";
import type { Model } from "../../../runtime/model.js";
import { stepMaker } from "../../../runtime/operation-step.js";
import { STANDARD_ENGINE } from "../../../runtime/standard-engine.js";
import { definitionOf, type Wrappers } from "../../definition.js";
import { asDoubles, keepingSpellings, respell } from "./functions.js";
import { SpeltInterpreter } from "./interpreter.js";
import { SpeltValidator } from "./validator.js";

const ENGINE: Engine = { ...STANDARD_ENGINE, validatorOf: (node) => new SpeltValidator(node) };

const WRAPPERS: Wrappers = {
  transform: keepingSpellings,
  model: oncePer(({ "~standard": standard }: Model): Model => {
    const { vendor, version, jsonSchema } = standard;
    const validate: typeof standard.validate = (value) => {
      const result = standard.validate(asDoubles(value));
      return result instanceof Promise || result.issues ? result : { value: respell(value, result.value) };
    };
    return { "~standard": { vendor, version, jsonSchema, validate } };
  }),
};

/** The same contract, for payloads that hold `Spelt` numbers. It is slower, so only those take it. */
export const speltContract = oncePer(
  (contract: Contract): Contract =>
    buildContract(definitionOf(contract, WRAPPERS), ENGINE, stepMaker(new SpeltInterpreter())),
);
