import { isJsonObject } from "../../../json/value.js";
import { SchemaError } from "../../../schema/error.js";
import type { NamedComparison } from "../../change.js";
import type { SemanticFinding } from "../../finding.js";
import type { ComparisonOptions, Side } from "../../options.js";
import { toolAdded, toolRemoved } from "../../rules/tool.js";
import { compareSchemas } from "../../schemas.js";
import { deprecationOf } from "../../semantic/deprecation.js";
import { OR_MAJOR } from "../../subject.js";
import { quote } from "../../wording.js";
import { type Part, rootOf } from "../part.js";
import { subjectOf, unreadMembers } from "../unread.js";
import { toolListIn } from "./forms.js";
import { compareToolPairs } from "./pairs.js";
import { findingOf, listRefusals } from "./refusals.js";
import { Tool } from "./tool.js";

/** Compares two lists of tools, in the form of MCP, OpenAI or Anthropic. Tools pair by name. */
export function compareToolLists(old: Side, next: Side, options: ComparisonOptions): NamedComparison[] {
  const [before, after] = [toolsOf(old), toolsOf(next)];
  const wasUsable = [...before.values()].every((tool) => listRefusals(tool).length === 0);
  const pairs = [...new Set([...before.keys(), ...after.keys()])].map((name) => {
    const [was, now] = [before.get(name), after.get(name)];
    const findings = was ? (now ? [] : [removal(name, was)]) : addition(name, now as Tool, wasUsable);
    return { name, old: was, next: now, findings };
  });
  const file = options.name ?? next.document.name;
  const comparisons = compareToolPairs(pairs, file, options);
  const unread = unreadMembers(holderOf(old), holderOf(next), ["tools", "functions"]);
  if (unread.length === 0) return comparisons;
  const rest = subjectOf({ name: file, kind: "schema", scope: options.scope ?? "" }, holderOf(next), unread);
  return [...comparisons, ...compareSchemas([rest], options)];
}

function removal(name: string, tool: Tool): SemanticFinding {
  return {
    rule: toolRemoved,
    message: `The tool ${quote(name)} is gone.`,
    fix: `Keep it, ${OR_MAJOR}`,
    old: tool.locate(),
    ...deprecationOf(tool.get(), tool.get("annotations"), tool.get("_meta"), tool.input.value),
  };
}

/** One bad tool makes a client refuse the whole list, and so the tools that it used before. */
function addition(name: string, tool: Tool, wasUsable: boolean): SemanticFinding[] {
  const refusals = wasUsable ? listRefusals(tool).map((refusal) => findingOf(name, refusal)) : [];
  return [{ rule: toolAdded, message: `The tool ${quote(name)} is new.`, new: tool.locate() }, ...refusals];
}

/** The result or the request that holds the list. */
function holderOf({ document }: Side): Part {
  return rootOf(document).at(...(toolListIn(document.value) ?? []).slice(0, -1));
}

function toolsOf(side: Side): Map<string, Tool> {
  const holder = holderOf(side);
  if (holder.text("nextCursor") !== undefined) {
    const reason = 'this is one page of a longer list. Save every page\'s tools in one list, with no "nextCursor"';
    throw new SchemaError(holder.locate("nextCursor"), reason);
  }
  const steps = toolListIn(side.document.value) ?? [];
  const tools = new Map<string, Tool>();
  for (const index of (rootOf(side.document).get(...steps) as unknown[]).keys()) {
    const tool = new Tool(side, [...steps, index]);
    const name = nameOf(tool);
    if (name === undefined) throw new SchemaError(tool.locate(), 'a tool needs a "name"');
    if (tools.has(name)) throw new SchemaError(tool.locate("name"), `another tool is named ${quote(name)} too`);
    const mayLackSchema =
      (tool.input.value ?? undefined) === undefined &&
      (tool.get("type") !== undefined || tool.form?.input === "parameters");
    if (!mayLackSchema && !isJsonObject(tool.input.value)) {
      throw new SchemaError(
        tool.locate(),
        `the tool ${quote(name)} needs an object for "${tool.form?.input ?? "inputSchema"}"`,
      );
    }
    tools.set(name, tool);
  }
  return tools;
}

/** A provider's built-in tool may have no name but its type. */
function nameOf({ part, form }: Tool): string | undefined {
  const type = form ? undefined : part.text("type");
  return part.text("name") ?? (type && (part.text(type, "name") ?? part.text("server_label") ?? type));
}
