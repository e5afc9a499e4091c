import { isJsonObject } from "../../../json/value.js";
import type { SemanticFinding } from "../../finding.js";
import { toolUnusable } from "../../rules/tool.js";
import { quote } from "../../wording.js";
import { type Part, rootOf } from "../part.js";
import { MCP } from "./forms.js";
import type { Tool } from "./tool.js";

/** A reason for clients to drop or refuse a tool, whatever its arguments. */
interface Refusal {
  /** Tells it from the tool's other reasons, wherever the tool stands in its list. */
  readonly key: string;
  readonly reason: string;
  readonly place: Part;
}

/** RFC 9110's token. */
const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]+$/;
const HEADER_TYPES = ["string", "integer", "boolean"];
const HEADER = "x-mcp-header";
const VALUE_KEYWORDS = ["const", "default", "enum", "examples"];
const SCHEMA_MAPS = ["properties", "patternProperties", "dependentSchemas", "$defs", "definitions"];

/** The reasons that the old version did not have already. */
export function newRefusals(name: string, old: Tool, next: Tool): SemanticFinding[] {
  const refusalsOf = (tool: Tool): Refusal[] => [...listRefusals(tool), ...headerRefusals(tool)];
  const known = new Set(refusalsOf(old).map(({ key }) => key));
  const found = [...refusalsOf(next).filter(({ key }) => !known.has(key)), ...lostWayToCall(old, next)];
  return found.map((refusal) => ({ ...findingOf(name, refusal), old: old.locate() }));
}

export function findingOf(name: string, { key, reason, place }: Refusal): SemanticFinding {
  const message = `Clients cannot use ${quote(name)}: ${reason}.`;
  return { rule: toolUnusable, detail: key, message, new: place.locate() };
}

/** The reasons for which a client refuses the whole list. */
export function listRefusals({ input, output, form }: Tool): Refusal[] {
  const refusals: Refusal[] = [];
  if (input.value !== undefined && input.get("type") !== "object") {
    refusals.push({ key: "input", reason: `the root of its ${form?.input} lacks "type": "object"`, place: input });
  }
  // MCP 2026-07-28 allows any output schema, and its results are the first to have a `resultType`.
  const file = rootOf(input.document);
  const isRecent = (file.get("resultType") ?? file.get("result", "resultType")) !== undefined;
  if (form === MCP && !isRecent && isJsonObject(output.value) && output.get("type") !== "object") {
    const reason = 'the root of its outputSchema lacks "type": "object", which MCP requires before 2026-07-28';
    refusals.push({ key: "output", reason, place: output });
  }
  return refusals;
}

function lostWayToCall(old: Tool, next: Tool): Refusal[] {
  const [was, now] = [old, next].map((tool) => tool.part.text("execution", "taskSupport") ?? "forbidden");
  if (was === now || now === "optional") return [];
  const reason = now === "required" ? "it must now be called as a task" : "it can no longer be called as a task";
  return [{ key: `taskSupport ${now}`, reason, place: next.part.at("execution", "taskSupport") }];
}

/** MCP's Streamable HTTP transport has clients drop a tool with any `x-mcp-header` that breaks its constraints. */
function headerRefusals({ input, form }: Tool): Refusal[] {
  if (form !== MCP) return [];
  const refusals: Refusal[] = [];
  const names = new Set<string>();
  const faultOf = (schema: Part, isProperty: boolean): string | undefined => {
    const name = schema.text(HEADER);
    if (name === undefined || !HEADER_NAME.test(name)) return "is no header name";
    if (!isProperty) return 'is not on a property that "properties" alone leads to';
    if (!HEADER_TYPES.includes(schema.text("type") ?? "")) return "is not on a string, an integer or a boolean";
    return names.size === names.add(name.toLowerCase()).size ? "is used twice" : undefined;
  };
  const pending = [{ schema: input, isProperty: false }];
  for (const { schema, isProperty } of pending) {
    const fault = schema.get(HEADER) === undefined ? undefined : faultOf(schema, isProperty);
    const reason = `its ${HEADER} ${quote(schema.text(HEADER) ?? "")} ${fault}`;
    if (fault) refusals.push({ key: reason.toLowerCase(), reason, place: schema.at(HEADER) });
    for (const [keyword, held] of schema.entries()) {
      if (VALUE_KEYWORDS.includes(keyword)) continue;
      const children = SCHEMA_MAPS.includes(keyword)
        ? held.entries().map(([, child]) => child)
        : [held, ...held.items()];
      const leadsToProperty = keyword === "properties" && (isProperty || schema === input);
      for (const child of children)
        if (isJsonObject(child.value)) pending.push({ schema: child, isProperty: leadsToProperty });
    }
  }
  return refusals;
}
