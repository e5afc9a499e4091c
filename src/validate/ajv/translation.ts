import type { SchemaObject } from "ajv";
import type { Depth } from "../evaluate.js";
import type { Plan } from "../plan.js";

/** What the code for one keyword asks of the function that it is part of. */
export interface Translation {
  /** Whether every plan counts as warm. */
  readonly isWhole: boolean;
  /** A schema for Ajv that inlines a plan, or calls it. An absent plan accepts any JSON. */
  part(plan: Plan | undefined, depth: Depth): SchemaObject;
  /** The same, for `Writer.attempt`. */
  trial(plan: Plan): SchemaObject;
  /** Whether any value has reached a plan. The rest are left to the evaluator. */
  isWarm(plan: Plan): boolean;
}
