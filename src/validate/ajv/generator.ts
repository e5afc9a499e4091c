import { Ajv, type CodeOptions } from "ajv";
import { canGenerateCode } from "../../json/code-generation.js";
import { type Code, type Generator, NEVER, type Plan } from "../plan.js";
import { FunctionTranslation } from "./function.js";
import { type Linker, stepKeyword } from "./step.js";

/** Ajv is given no draft to know. It gets only the keywords that it has right, and steps of ours for the rest. */
export function createAjv(linker?: Linker, code?: CodeOptions): Ajv {
  return new Ajv({
    keywords: [stepKeyword(linker)],
    meta: false,
    validateSchema: false,
    addUsedSchema: false,
    strict: false,
    strictNumbers: true,
    messages: false,
    logger: false,
    code: { optimize: false, ...code },
  });
}

/** Generates code at run time, for the parts of a plan that values have reached. With `hotAfter` 0, for all parts. */
export class AjvGenerator implements Generator {
  #ajv: Ajv | undefined;

  constructor(readonly hotAfter: number) {}

  generate(plan: Plan, counts: boolean): Code | undefined {
    const { program } = plan;
    if (!canGenerateCode()) {
      program.hotAfter = NEVER;
      return undefined;
    }
    // The program is now in steady use, so its other plans need not wait as long.
    program.hotAfter = Math.min(program.hotAfter, this.hotAfter >> 5);
    this.#ajv ??= createAjv();
    return this.#ajv.compile(new FunctionTranslation(this.hotAfter === 0).whole(plan, counts));
  }
}
