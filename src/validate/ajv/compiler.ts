import type { KeywordDefinition } from "ajv";
import core from "ajv/dist/core.js";
import allOf from "ajv/dist/vocabularies/applicator/allOf.js";
import enumeration from "ajv/dist/vocabularies/validation/enum.js";
import limitItems from "ajv/dist/vocabularies/validation/limitItems.js";
import limitNumber from "ajv/dist/vocabularies/validation/limitNumber.js";
import type { SchemaNode } from "../../schema/node.js";
import type { Program } from "../program.js";
import { STEP_KEYWORD } from "./step.js";
import { Translation } from "./translate.js";

/** Node gives a CommonJS module's `default` under that name, and some bundlers give it directly. */
function defaultOf<T extends object>(module: { default: T } | T): T {
  return "default" in module ? module.default : module;
}

const Ajv = defaultOf(core);

/** Ajv's core knows no draft. It gets only the keywords that it has right, and steps of ours for the rest. */
const KEYWORDS = [
  "type",
  ...[allOf, enumeration, limitItems, limitNumber].map((module) => defaultOf<KeywordDefinition>(module)),
  STEP_KEYWORD,
];

/** The one adapter around Ajv. */
export class Compiler {
  #ajv: InstanceType<typeof Ajv> | undefined;

  constructor(private readonly program: Program) {}

  compile(node: SchemaNode, counts: boolean): (value: unknown) => boolean {
    this.#ajv ??= new Ajv({
      keywords: KEYWORDS,
      meta: false,
      validateSchema: false,
      addUsedSchema: false,
      strict: false,
      strictNumbers: true,
      messages: false,
      logger: false,
      code: { optimize: false },
    });
    return this.#ajv.compile(new Translation(this.program).whole(node, counts));
  }
}
