import { InputError } from "../../json/input-error.js";
import { getOwn } from "../../json/value.js";
import { checkSettings } from "../../runtime/settings.js";
import { UndeclaredKeys } from "../../runtime/undeclared.js";
import { sha256 } from "../approval/action.js";
import { canonicalJson } from "../approval/canonical.js";
import type { Task } from "../protocol/documents.js";
import type { AcceptanceCriterion } from "./contract.js";
import type { TaskDefinition } from "./define.js";
import type { AcceptanceCheck, Options, Tool } from "./options.js";
import { Shape } from "./shape.js";

export interface BoundTool {
  readonly run: Tool<unknown>["run"];
  readonly readOnly: boolean;
  readonly safeToRepeat: boolean;
  readonly input: Shape | undefined;
  /** For a tool with side effects, whose schema is closed whether or not it says so. */
  readonly undeclared: UndeclaredKeys | undefined;
}

/** A contract with a function for each of its names. It holds no tool that the contract does not allow. */
export interface Binding extends TaskDefinition<unknown> {
  readonly tools: ReadonlyMap<string, BoundTool>;
  readonly checks: readonly (AcceptanceCriterion & { readonly run: AcceptanceCheck<Task<unknown>> })[];
  readonly policyVersion: string;
  /** Whether its tasks are written down. One that can neither act nor wait for a person may simply run again. */
  readonly isRecorded: boolean;
}

const TOOL_SETTINGS: Record<keyof Tool, string> = {
  run: "function",
  description: "string",
  readOnly: "boolean",
  safeToRepeat: "boolean",
  inputSchema: "object, function or boolean",
};

export function bind(definition: TaskDefinition<unknown>, options: Options): Binding {
  if (typeof definition?.validateResult !== "function") {
    throw new InputError("Each of a runner's contracts must come from defineTask");
  }
  const { taskType, contractVersion, policy, acceptance } = definition.contract;
  const unbound = (what: string, name: string, option: string) =>
    new InputError(`${taskType} ${contractVersion}: the ${what} ${JSON.stringify(name)} has no function in ${option}`);

  const mayAct = policy.sideEffectMode !== "none";
  const tools = new Map<string, BoundTool>();
  for (const name of policy.allowedTools) {
    const tool = getOwn(options.tools ?? {}, name);
    if (typeof tool?.run !== "function") throw unbound("allowed tool", name, "`tools`");
    tools.set(name, bindTool(name, tool, mayAct));
  }
  const checks = acceptance.map((criterion) => {
    const run = getOwn(options.checks ?? {}, criterion.id);
    if (typeof run !== "function") throw unbound("acceptance check", criterion.id, "`checks`");
    return { ...criterion, run };
  });
  // An edit to the contract's rules voids pending approvals, even where nobody changed a version.
  const rules = sha256(canonicalJson({ policy, acceptance }));
  const policyVersion = options.policyVersion === undefined ? rules : `${options.policyVersion}+${rules}`;
  const isRecorded = policy.highImpact === true || (mayAct && [...tools.values()].some(({ readOnly }) => !readOnly));
  return { ...definition, tools, checks, policyVersion, isRecorded };
}

function bindTool(name: string, tool: Tool<unknown>, mayAct: boolean): BoundTool {
  const owner = `The tool ${JSON.stringify(name)}`;
  checkSettings(owner, tool, TOOL_SETTINGS);
  const { readOnly = false, safeToRepeat = false, inputSchema } = tool;
  if (inputSchema === undefined && !readOnly && mayAct) {
    throw new InputError(`${owner} has side effects, so it needs an "inputSchema" that declares its arguments`);
  }
  const input = inputSchema === undefined ? undefined : new Shape(inputSchema, {}, `${name} inputSchema`);
  const undeclared = input === undefined || readOnly ? undefined : new UndeclaredKeys(input.node);
  return { run: tool.run.bind(tool), readOnly, safeToRepeat, input, undeclared };
}
