import { InputError } from "../../json/input-error.js";
import { isJsonObject, type JsonObject, type JsonValue } from "../../json/value.js";
import type { Issue } from "../../validate/issue.js";
import { readDocument } from "../document.js";
import { feedbackOf } from "../feedback.js";
import { describeIssues, issue, issuesUnder } from "../issues.js";
import type { TaskOutcome } from "../protocol/outcome.js";
import type { AnyTaskDefinition } from "../task/define.js";
import { acceptsOnlyObjects, type McpSchema, toInputSchema, toOutputSchema } from "./mcp-schema.js";

const TOOL_NAME = /^[\w.-]{1,128}$/;
const EXECUTION_ID = "schemaferry/executionId";

/** An entry of `tools/list`. */
export type McpTool = {
  name: string;
  description: string;
  inputSchema: McpSchema;
  outputSchema?: JsonObject;
  annotations: { readOnlyHint: boolean };
};

/** The result of `tools/call`. Releases before 2026-07-28 ignore `resultType`. */
export type McpResult = {
  resultType: "complete";
  content: { type: "text"; text: string }[];
  structuredContent?: JsonValue;
  isError?: true;
  /** For a task that is recorded, the id that a runner's `resume` takes. */
  _meta?: { [EXECUTION_ID]: string };
};

export type McpReply =
  | { ok: true; value: JsonValue }
  | { ok: false; code: "tool_error" | "invalid_result"; issues: readonly Issue[]; executionId?: string }
  /** The server asks for more before it can answer. Call again with the responses and the same `requestState`. */
  | {
      ok: false;
      code: "input_required";
      issues: readonly Issue[];
      inputRequests?: JsonValue;
      requestState?: JsonValue;
    };

export interface McpOptions {
  /** The release of MCP that the client speaks. Before 2026-07-28, an output that is no object goes as text alone. */
  protocol?: string | undefined;
}

const takesAnyOutput = ({ protocol }: McpOptions): boolean => protocol === undefined || protocol >= "2026-07-28";

export function toMcpTool(task: AnyTaskDefinition, options: McpOptions & { name?: string } = {}): McpTool {
  const { name = task.contract.taskType } = options;
  if (!TOOL_NAME.test(name)) {
    const rule = "an MCP tool's name has 1 to 128 ASCII letters, digits, dots, hyphens and underscores";
    throw new InputError(`${JSON.stringify(name)} will not do: ${rule}. Pass another as \`name\`.`);
  }
  return {
    name,
    description: task.contract.purpose,
    inputSchema: toInputSchema(task.input),
    ...((takesAnyOutput(options) || acceptsOnlyObjects(task.output)) && { outputSchema: toOutputSchema(task.output) }),
    annotations: { readOnlyHint: task.contract.policy.sideEffectMode !== "approved" },
  };
}

/**
 * A run's outcome as a client gets it. Anything but success is an error with no output. It has the issues of the
 * client's own input, so that it can try again, and no others, which may quote held output or a tool's internals.
 */
export function toMcpResult(
  { result, issues, executionId }: TaskOutcome<unknown>,
  options: McpOptions = {},
): McpResult {
  const { status, failureCode, output } = result;
  const meta = executionId !== undefined && { _meta: { [EXECUTION_ID]: executionId } };
  if (status === "succeeded") {
    // The specification asks for the same JSON as text, for clients that know no `structuredContent`.
    const text = { ...textResult(JSON.stringify(output)), ...meta };
    return takesAnyOutput(options) || isJsonObject(output) ? { ...text, structuredContent: output as JsonValue } : text;
  }
  const own = failureCode === "INVALID_INPUT" ? issues.filter(({ path }) => /^\/input(\/|$)/.test(path)) : [];
  const shown = feedbackOf(own.map((issue) => ({ ...issue, path: issue.path.slice("/input".length) })));
  // The id is in the text too, since a model sees nothing of `_meta`.
  const detail = executionId === undefined ? describeIssues(shown) : `executionId ${executionId}`;
  return { ...textResult([status, failureCode, detail].filter(Boolean).join(": ")), isError: true, ...meta };
}

/** Validates the `structuredContent` of a `tools/call` result against the contract's output schema. */
export function readMcpResult(task: AnyTaskDefinition, input: unknown): McpReply {
  const invalid = (issues: readonly Issue[]): McpReply => ({ ok: false, code: "invalid_result", issues });
  const read = readDocument(input);
  if (!read.ok) return invalid(read.issues);
  const result: JsonObject = isJsonObject(read.value) ? read.value : {};
  const { resultType = "complete", isError, content, structuredContent, inputRequests, requestState } = result;
  if (resultType === "input_required") {
    const asked = { ...(inputRequests && { inputRequests }), ...(requestState !== undefined && { requestState }) };
    return {
      ok: false,
      code: resultType,
      issues: issue(resultType, "The tool needs more input.", "/resultType"),
      ...asked,
    };
  }
  if (resultType !== "complete")
    return invalid(issue("enum", 'Must be "complete" or "input_required".', "/resultType"));
  if (isError) {
    const executionId = isJsonObject(result._meta) && result._meta[EXECUTION_ID];
    const issues = issue("tool_error", errorTextOf(content));
    return { ok: false, code: "tool_error", issues, ...(typeof executionId === "string" && { executionId }) };
  }
  if (structuredContent === undefined) {
    return invalid(
      issue("required", "A tool with an output schema must return structuredContent.", "/structuredContent"),
    );
  }
  const output = task.shapes.output.read(structuredContent);
  return output.ok ? { ok: true, value: structuredContent } : invalid(issuesUnder("/structuredContent", output.issues));
}

export function errorTextOf(content: unknown): string {
  const texts = (Array.isArray(content) ? content : []).flatMap((block) =>
    isJsonObject(block) && typeof block.text === "string" ? block.text : [],
  );
  return texts.join("\n") || "The tool reported an error.";
}

function textResult(text: string): McpResult {
  return { resultType: "complete", content: [{ type: "text", text }] };
}
