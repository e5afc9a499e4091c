import { jsonEqual } from "../../../json/equal.js";
import { derive, type SchemaNode } from "../../../schema/node.js";
import { NO_TYPE } from "../../../schema/types.js";
import type { NamedComparison } from "../../change.js";
import type { SemanticFinding } from "../../finding.js";
import type { ComparisonOptions } from "../../options.js";
import { outputAdded, outputRemoved } from "../../rules/tool.js";
import { compareSchemas } from "../../schemas.js";
import { OR_MAJOR, type Subject } from "../../subject.js";
import { quote } from "../../wording.js";
import { editFindings } from "./edits.js";
import type { Tool } from "./tool.js";

/** A tool that is new or gone has only one of its versions. */
export interface ToolPair {
  readonly name: string;
  readonly old: Tool | undefined;
  readonly next: Tool | undefined;
  /** Findings about the tool itself, beside those that every tool is checked for. They are listed with its input. */
  readonly findings: readonly SemanticFinding[];
}

type Heading = Pick<Subject, "name" | "kind" | "scope">;

export function compareToolPairs(
  pairs: readonly ToolPair[],
  file: string,
  options: ComparisonOptions,
): NamedComparison[] {
  const heading = (kind: "input" | "output", { name }: ToolPair): Heading => ({
    name: `${file}: ${kind} of ${name}`,
    kind,
    scope: JSON.stringify([options.scope ?? "", kind, name]),
  });
  const subjects = pairs.flatMap((pair) => [
    inputOf(pair, heading("input", pair)),
    ...outputOf(pair, heading("output", pair)),
  ]);
  return compareSchemas(subjects, options);
}

function inputOf({ name, old, next, findings: own }: ToolPair, heading: Heading): Subject {
  const [was, now] = [old?.inputSchema(), next?.inputSchema()];
  const node = (now ?? was) as SchemaNode;
  const isEdited = !jsonEqual(old?.get(), next?.get());
  const findings = old && next ? [...own, ...editFindings(name, old, next)] : own;
  const subject = { ...heading, old: was ?? node, next: now ?? derive(node, { types: NO_TYPE }), findings, isEdited };
  return was && now ? subject : { ...subject, presence: now ? "added" : "removed" };
}

function outputOf({ name, old, next }: ToolPair, heading: Heading): Subject[] {
  if (!old || !next) return [];
  const [was, now] = [old.outputSchema(), next.outputSchema()];
  if (was && now) return [{ ...heading, old: was, next: now }];
  if (now) {
    const finding = {
      rule: outputAdded,
      message: `${quote(name)} now has an outputSchema.`,
      new: next.output.locate(),
    };
    return [{ ...heading, old: now, next: now, presence: "added", findings: [finding] }];
  }
  if (!was) return [];
  const finding = {
    rule: outputRemoved,
    message: `${quote(name)} no longer has an outputSchema.`,
    fix: `Keep it, ${OR_MAJOR}`,
    old: old.output.locate(),
    new: next.locate(),
  };
  return [{ ...heading, old: was, next: derive(was), presence: "removed", findings: [finding] }];
}
