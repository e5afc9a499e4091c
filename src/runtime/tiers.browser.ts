// tiers.ts for browsers and edge workers. Many of those forbid generated code, and Ajv would be a third of their bundle.
import { Interpreter } from "../operations/interpreter.js";
import type { SchemaNode } from "../schema/node.js";
import { Program } from "../validate/plan.js";
import { PlanValidator } from "../validate/plan-validator.js";
import { STANDARD_TOOLKIT } from "../validate/standard-toolkit.js";

export const interpreter = new Interpreter();

export const validatorOf = (node: SchemaNode): PlanValidator =>
  new PlanValidator(new Program(STANDARD_TOOLKIT).planOf(node));

export const createParser = undefined;
