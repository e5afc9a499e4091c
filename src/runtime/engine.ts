import type { StandardJSONSchemaV1 } from "@standard-schema/spec";
import type { CheckingParser } from "../json/parse/decoded.js";
import type { SchemaNode } from "../schema/node.js";
import type { SchemaOptions } from "../schema/options.js";
import type { PlanValidator } from "../validate/plan-validator.js";
import type { Model } from "./model.js";
import type { Details, Failure } from "./result.js";

/** A schema as a definition gives it. Its title is unique among all contracts. */
export interface SchemaSource {
  readonly schema: object | boolean;
  readonly options: SchemaOptions;
  readonly title: string;
}

/** What only a contract with a model needs. */
export interface ModelTools {
  withoutIgnoredKeys(model: Model, payload: unknown): unknown;
  outputFault(
    form: ModelForm,
    value: unknown,
    hasFunction: boolean,
    details: Details,
    maxIssues: number,
  ): Failure | undefined;
}

export interface ModelForm {
  readonly model: Model | undefined;
  readonly validator: PlanValidator;
  readonly output: { readonly validator: PlanValidator } | undefined;
}

/**
 * All that a contract needs beyond its definition. The standard engine works it out from the schemas. A compiled module
 * has the answers, and so carries neither the schema reader nor the code generator.
 */
export interface Engine {
  /** A model's export, or the schema itself. */
  schemaOf(given: object | boolean, title: string): object | boolean;
  /** Throws `SchemaError` for a schema that cannot be read. */
  nodeOf(source: SchemaSource): SchemaNode;
  validatorOf(node: SchemaNode): PlanValidator;
  /** Whether the two resolve to the same schema. */
  isSame(a: SchemaNode, b: SchemaNode): boolean;
  /** Tests a version of three numbers against a semver range. */
  rangeOf(accepts: string): (version: string) => boolean;
  jsonSchemaOf(
    contract: { readonly type: string },
    side: "input" | "output",
    options: StandardJSONSchemaV1.Options,
  ): Record<string, unknown>;
  readonly models: ModelTools;
  /** Absent where no code may be generated. */
  createParser?(): CheckingParser;
}
