import type { SchemaNode } from "../schema/node.js";
import { AjvGenerator } from "./ajv/generator.js";
import { Program } from "./plan.js";
import { PlanValidator } from "./plan-validator.js";
import { STANDARD_TOOLKIT } from "./standard-toolkit.js";

export { MAX_ISSUES } from "./issue.js";

/** Generating code and optimizing it takes about as long as evaluating so many values, which are some 4 MB of text. */
const HOT_AFTER = 150_000;

/** Evaluates a node at first, and generates code for each part of it once that is hot. */
export class Validator extends PlanValidator {
  constructor(node: SchemaNode, hotAfter = HOT_AFTER) {
    super(new Program(STANDARD_TOOLKIT, new AjvGenerator(hotAfter)).planOf(node));
  }
}
