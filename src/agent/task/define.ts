import { InputError } from "../../json/input-error.js";
import { isJsonObject, type JsonValue } from "../../json/value.js";
import { isModel, isTypeBox, jsonSchemaOf } from "../../schema/model.js";
import type { SchemaNode } from "../../schema/node.js";
import type { SchemaOptions } from "../../schema/options.js";
import type { Issue } from "../../validate/issue.js";
import { issuesUnder } from "../issues.js";
import { TASK_IDS, TASK_RESULT, type Task, type TaskIds, type WorkerResult } from "../protocol/documents.js";
import { PublishedSchema } from "../published.js";
import schema from "../schemas/task-contract.json" with { type: "json" };
import type { TaskContract } from "./contract.js";
import { type SchemaFor, Shape } from "./shape.js";

const TASK_CONTRACT = new PublishedSchema<TaskContract>("task contract", schema);

/** `NOT_SUCCEEDED` is a well-formed result whose own status is `failed` or `needs_review`. Its output is unchecked. */
export type ResultValidation<Output = JsonValue> =
  | { ok: true; code: "ACCEPTED"; result: WorkerResult<Output>; issues: readonly [] }
  | { ok: false; code: "NOT_SUCCEEDED" | "OUTPUT_SCHEMA_INVALID"; result: WorkerResult; issues: readonly Issue[] }
  | { ok: false; code: "RESULT_SHAPE_INVALID"; issues: readonly Issue[] };

/** A task contract that has been checked and frozen, with its schemas compiled. */
export interface TaskDefinition<Input = JsonValue, Output = JsonValue, Type extends string = string> {
  /** Plain JSON: a model stands here as its export. */
  readonly contract: TaskContract;
  readonly input: SchemaNode;
  readonly output: SchemaNode;
  readonly shapes: { readonly input: Shape; readonly output: Shape };
  /** For the type checker alone. */
  readonly "~task"?: Task<Input, Type>;
  /** The result's envelope, then its output. Given the task, the result must also be that task's. */
  validateResult(result: unknown, task?: TaskIds): ResultValidation<Output>;
}

export type AnyTaskDefinition = TaskDefinition<unknown, unknown>;
export type TaskOf<Definition extends AnyTaskDefinition> = NonNullable<Definition["~task"]>;
export type OutputOf<Definition> = Definition extends TaskDefinition<unknown, infer Output> ? Output : never;

/** A contract whose types can be inferred. The output is passed on as JSON, so its type is what its model takes in. */
interface TypedContract<Input, Output, Type> {
  readonly taskType: Type;
  readonly inputSchema: SchemaFor<unknown, Input>;
  readonly outputSchema: SchemaFor<Output, unknown>;
  readonly [field: string]: unknown;
}

const SCHEMA_FIELDS = ["inputSchema", "outputSchema"] as const;

/**
 * Reads a task contract from a value, JSON text or bytes. Throws an `InputError` that says what is wrong with it.
 * Models give the types of the input and the output. With JSON Schemas, name them: `defineTask<Input, Output>(…)`.
 */
export function defineTask<Input = JsonValue, Output = JsonValue, Type extends string = string>(
  source: TypedContract<Input, Output, Type>,
  options?: SchemaOptions,
): TaskDefinition<Input, Output, Type>;
export function defineTask<Input = JsonValue, Output = JsonValue>(
  source: unknown,
  options?: SchemaOptions,
): TaskDefinition<Input, Output>;
export function defineTask(source: unknown, options: SchemaOptions = {}): AnyTaskDefinition {
  const fields = isJsonObject(source) ? source : {};
  const models = SCHEMA_FIELDS.filter((field) => isModel(fields[field]) || isTypeBox(fields[field]));
  const exported = models.map((field) => [field, jsonSchemaOf(fields[field], `a task's ${field}`)]);
  const contract = TASK_CONTRACT.require(models.length > 0 ? { ...fields, ...Object.fromEntries(exported) } : source);
  const name = `${contract.taskType} ${contract.contractVersion}`;
  const ids = new Set<string>();
  for (const { id } of contract.acceptance) {
    if (ids.has(id)) throw new InputError(`${name}: two acceptance checks have the id ${JSON.stringify(id)}`);
    ids.add(id);
  }
  const { unattended, highImpact, approverRole } = contract.policy;
  if (unattended && (highImpact || approverRole !== undefined)) {
    throw new InputError(`${name}: "unattended" asks no one, so it cannot go with "highImpact" or "approverRole"`);
  }
  const shapeOf = (field: (typeof SCHEMA_FIELDS)[number]) =>
    new Shape(models.includes(field) ? fields[field] : contract[field], options, `${name} ${field}`);
  const shapes = { input: shapeOf("inputSchema"), output: shapeOf("outputSchema") };

  function validateResult(raw: unknown, task?: TaskIds): ResultValidation {
    const read = TASK_RESULT.read(raw);
    if (!read.ok) return { ok: false, code: "RESULT_SHAPE_INVALID", issues: read.issues };
    const result = read.value;
    const expected: Partial<TaskIds> = { ...task, contractVersion: contract.contractVersion };
    const strays = TASK_IDS.filter((key) => expected[key] !== undefined && result[key] !== expected[key]).map(
      (key) => ({ path: `/${key}`, code: "wrong_task", message: `Must be ${JSON.stringify(expected[key])}.` }),
    );
    if (strays.length > 0) return { ok: false, code: "RESULT_SHAPE_INVALID", issues: strays };
    if (result.status !== "succeeded") return { ok: false, code: "NOT_SUCCEEDED", result, issues: [] };
    const output = shapes.output.read(result.output);
    if (!output.ok)
      return { ok: false, code: "OUTPUT_SCHEMA_INVALID", result, issues: issuesUnder("/output", output.issues) };
    return { ok: true, code: "ACCEPTED", result, issues: [] };
  }

  return Object.freeze({ contract, input: shapes.input.node, output: shapes.output.node, shapes, validateResult });
}
