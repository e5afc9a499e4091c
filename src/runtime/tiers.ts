// What generates code at run time, once it is hot. The build for browsers has tiers.browser.ts in place of this file.
import type { CheckingParser } from "../json/parse/decoded.js";
import { LearningParser } from "../json/parse/learned/parser.js";
import type { SchemaNode } from "../schema/node.js";
import type { PlanValidator } from "../validate/plan-validator.js";
import { Validator } from "../validate/validator.js";

export { interpreter } from "../operations/standard-interpreter.js";

export const validatorOf = (node: SchemaNode): PlanValidator => new Validator(node);

export const createParser = (): CheckingParser => new LearningParser();
