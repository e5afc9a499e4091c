import { valueAt } from "../../json/pointer.js";
import { isJsonObject } from "../../json/value.js";
import { SchemaError } from "../../schema/error.js";
import type { NamedComparison } from "../change.js";
import type { ComparisonOptions, Side } from "../options.js";
import { safetyWeakened, toolAdded, toolRemoved } from "../rules/tool.js";
import { type Notice, OR_MAJOR } from "../subject.js";
import { quote } from "../wording.js";
import { compareOperations, Operation } from "./operations.js";
import { toolListIn } from "./tools/forms.js";

/** MCP's tool annotations, each with its safer value. The default of each is the other one. */
const HINTS = [
  { hint: "readOnlyHint", safe: true, loss: "is no longer read-only" },
  { hint: "destructiveHint", safe: false, loss: "may now be destructive" },
  { hint: "idempotentHint", safe: true, loss: "is no longer idempotent" },
  { hint: "openWorldHint", safe: false, loss: "may now reach the open world" },
] as const;

/** Compares two saved `tools/list` responses. Tools pair by name. */
export function compareTools(old: Side, next: Side, options: ComparisonOptions): NamedComparison[] {
  const [before, after] = [toolsOf(old), toolsOf(next)];
  const pairs = [...new Set([...before.keys(), ...after.keys()])].map((name) => {
    const [was, now] = [before.get(name), after.get(name)];
    return { name, old: was, next: now, notices: noticesFor(name, was, now) };
  });
  return compareOperations(pairs, options.name ?? next.document.name, options);
}

function noticesFor(name: string, old: Operation | undefined, next: Operation | undefined): Notice[] {
  const said = `The tool ${quote(name)} is`;
  if (!old) return [{ rule: toolAdded, message: `${said} new.`, new: next?.locate() }];
  if (!next) return [{ rule: toolRemoved, message: `${said} gone.`, fix: `Keep it, ${OR_MAJOR}`, old: old.locate() }];
  return weakenedHints(name, old, next);
}

function toolsOf(side: Side): Map<string, Operation> {
  const steps = toolListIn(side.document.value) ?? [];
  const tools = new Map<string, Operation>();
  for (const index of (valueAt(side.document.value, steps) as unknown[]).keys()) {
    const tool = new Operation(side, [...steps, index]);
    const name = tool.get("name");
    if (typeof name !== "string") throw new SchemaError(tool.locate(), 'a tool needs a "name"');
    if (tools.has(name)) throw new SchemaError(tool.locate("name"), `another tool is named ${quote(name)} too`);
    if (!isJsonObject(tool.get("inputSchema")))
      throw new SchemaError(tool.locate(), `the tool ${quote(name)} needs an "inputSchema" object`);
    tools.set(name, tool);
  }
  return tools;
}

export function weakenedHints(name: string, old: Operation, next: Operation): Notice[] {
  // MCP gives `destructiveHint` and `idempotentHint` a meaning only for a tool that is not read-only.
  const writes = (tool: Operation): boolean => tool.get("annotations", "readOnlyHint") !== true;
  return HINTS.filter(({ hint }) => hint === "readOnlyHint" || hint === "openWorldHint" || writes(next))
    .filter(({ hint, safe }) => old.get("annotations", hint) === safe && next.get("annotations", hint) !== safe)
    .map(({ hint, loss }) => ({
      rule: safetyWeakened,
      detail: hint,
      message: `The tool ${quote(name)} ${loss} (${hint}).`,
      old: old.locate("annotations", hint),
      new: next.get("annotations", hint) === undefined ? next.locate() : next.locate("annotations", hint),
    }));
}
