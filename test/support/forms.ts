// A contract in each of the three forms that validate: evaluated, with generated code, and compiled.
import { bundle } from "../../src/compile/bundle.js";
import { engineCode } from "../../src/compile/engine-code.js";
import { LearningParser } from "../../src/json/parse/learned/parser.js";
import { buildContract } from "../../src/runtime/build.js";
import type { Contract } from "../../src/runtime/contract.js";
import type { ContractDefinition } from "../../src/runtime/definition.js";
import type { Engine } from "../../src/runtime/engine.js";
import { STANDARD_ENGINE, standardStep } from "../../src/runtime/standard-engine.js";
import { Validator } from "../../src/validate/validator.js";

export const FORMS = ["evaluated", "generated", "compiled"] as const;

const EVALUATING: Engine = {
  ...STANDARD_ENGINE,
  validatorOf: (node) => new Validator(node, Number.POSITIVE_INFINITY),
  createParser: undefined,
};
const GENERATING: Engine = {
  ...STANDARD_ENGINE,
  validatorOf: (node) => new Validator(node, 0),
  createParser: () => new LearningParser(0),
};

/** The definitions must differ in their types, since they are compiled into one module. */
export async function inAllForms(
  definitions: readonly ContractDefinition[],
): Promise<Record<(typeof FORMS)[number], Contract>[]> {
  const evaluated = definitions.map((definition) => buildContract(definition, EVALUATING, standardStep));
  const code = await bundle('export { defineContract } from "schemaferry";', engineCode(evaluated), process.cwd());
  const module = await import(`data:text/javascript;base64,${Buffer.from(code).toString("base64")}`);
  return definitions.map((definition, index) => ({
    evaluated: evaluated[index] as Contract,
    generated: buildContract(definition, GENERATING, standardStep),
    compiled: module.defineContract(definition),
  }));
}
