import { InputError } from "../../json/input-error.js";
import type { SchemaNode } from "../../schema/node.js";
import type { DialectName, SchemaOptions } from "../../schema/options.js";
import { compileSchema } from "../../schema/schema-set.js";
import type { Issue } from "../../validate/issue.js";
import { issuesOf } from "../document.js";
import { issuesUnder } from "../issues.js";
import { PublishedSchema } from "../published.js";
import schema from "../schemas/task-contract.json" with { type: "json" };
import type { TaskContract } from "./contract.js";
import { TASK_IDS, TASK_RESULT, type TaskIds, type TaskResult } from "./documents.js";

const TASK_CONTRACT = new PublishedSchema<TaskContract>("task contract", schema);

/** `NOT_SUCCEEDED` is a well-formed result whose own status is `failed` or `needs_review`. Its output is unchecked. */
export type ResultValidation =
  | { ok: true; code: "ACCEPTED"; result: TaskResult; issues: readonly [] }
  | { ok: false; code: "NOT_SUCCEEDED" | "OUTPUT_SCHEMA_INVALID"; result: TaskResult; issues: readonly Issue[] }
  | { ok: false; code: "RESULT_SHAPE_INVALID"; issues: readonly Issue[] };

/** A task contract that has been checked and frozen, with its schemas compiled. */
export interface TaskDefinition {
  readonly contract: TaskContract;
  readonly input: SchemaNode;
  readonly output: SchemaNode;
  readonly dialect: DialectName | undefined;
  /** The result's envelope, then its output. Given the task, the result must also be that task's. */
  validateResult(result: unknown, task?: TaskIds): ResultValidation;
}

/** Reads a task contract from a value, JSON text or bytes. Throws an `InputError` that says what is wrong with it. */
export function defineTask(source: unknown, options: SchemaOptions = {}): TaskDefinition {
  const contract = TASK_CONTRACT.require(source);
  const name = `${contract.taskType} ${contract.contractVersion}`;
  const ids = new Set<string>();
  for (const { id } of contract.acceptance) {
    if (ids.has(id)) throw new InputError(`${name}: two acceptance checks have the id ${JSON.stringify(id)}`);
    ids.add(id);
  }
  const input = compileSchema(contract.inputSchema, options, `${name} inputSchema`);
  const output = compileSchema(contract.outputSchema, options, `${name} outputSchema`);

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
    const issues = issuesUnder("/output", issuesOf(output, result.output));
    if (issues.length > 0) return { ok: false, code: "OUTPUT_SCHEMA_INVALID", result, issues };
    return { ok: true, code: "ACCEPTED", result, issues: [] };
  }

  return Object.freeze({ contract, input, output, dialect: options.dialect, validateResult });
}
