import { InputError } from "../../json/input-error.js";
import { getOwn } from "../../json/value.js";
import type { SchemaNode } from "../../schema/node.js";
import { compileSchema } from "../../schema/schema-set.js";
import { sha256 } from "../approval/action.js";
import { canonicalJson } from "../approval/canonical.js";
import type { AcceptanceCriterion } from "./contract.js";
import type { TaskDefinition } from "./define.js";
import type { AcceptanceCheck, TaskRunnerOptions, Tool } from "./options.js";

export interface BoundTool {
  readonly run: Tool["run"];
  readonly readOnly: boolean;
  readonly safeToRepeat: boolean;
  readonly input: SchemaNode | undefined;
}

/** A contract with a function for each of its names. It holds no tool that the contract does not allow. */
export interface Binding extends TaskDefinition {
  readonly tools: ReadonlyMap<string, BoundTool>;
  readonly checks: readonly (AcceptanceCriterion & { readonly run: AcceptanceCheck })[];
  readonly policyVersion: string;
}

export function bind(definition: TaskDefinition, options: TaskRunnerOptions): Binding {
  if (typeof definition?.validateResult !== "function") {
    throw new InputError("Each of a runner's contracts must come from defineTask");
  }
  const { taskType, contractVersion, policy, acceptance } = definition.contract;
  const unbound = (what: string, name: string, option: string) =>
    new InputError(`${taskType} ${contractVersion}: the ${what} ${JSON.stringify(name)} has no function in ${option}`);

  const tools = new Map<string, BoundTool>();
  for (const name of policy.allowedTools) {
    const tool = getOwn(options.tools ?? {}, name);
    if (typeof tool?.run !== "function") throw unbound("allowed tool", name, "`tools`");
    const { inputSchema } = tool;
    tools.set(name, {
      run: tool.run.bind(tool),
      readOnly: tool.readOnly === true,
      safeToRepeat: tool.safeToRepeat === true,
      input: inputSchema === undefined ? undefined : compileSchema(inputSchema, {}, `${name} inputSchema`),
    });
  }
  const checks = acceptance.map((criterion) => {
    const run = getOwn(options.checks ?? {}, criterion.id);
    if (typeof run !== "function") throw unbound("acceptance check", criterion.id, "`checks`");
    return { ...criterion, run };
  });
  // An edit to the contract's rules voids pending approvals, even where nobody changed a version.
  const rules = sha256(canonicalJson({ policy, acceptance }));
  const policyVersion = options.policyVersion === undefined ? rules : `${options.policyVersion}+${rules}`;
  return { ...definition, tools, checks, policyVersion };
}
