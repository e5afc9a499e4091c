import { childAt, parsePointer } from "../../json/pointer.js";
import type { JsonValue } from "../../json/value.js";
import { applicable, reachableNodes, type SchemaNode } from "../../schema/node.js";
import { NULL } from "../../schema/types.js";
import type { Issue } from "../../validate/issue.js";
import { childSchemas } from "../../view/children.js";

const FORMAT = "To accept it, use --formats annotate.";
const NULLABLE = "The schema says nullable: true, which counts only with --dialect openapi-3.0.";

const isIdleNullable = ({ source, types }: SchemaNode): boolean => source?.nullable === true && !(types & NULL);

/** Adds to an issue the option that would make it go away, if one would. */
export function adviceFor(schema: SchemaNode): (issue: Issue, payload: JsonValue) => Issue {
  const hasNullable = [...reachableNodes(schema)].some(isIdleNullable);

  function isRefusedNull(path: string, payload: JsonValue): boolean {
    let nodes = applicable([schema]);
    let value: unknown = payload;
    for (const segment of parsePointer(path) ?? []) {
      nodes = applicable(childSchemas(nodes, Array.isArray(value) ? Number(segment) : segment));
      value = childAt(value, segment);
    }
    return value === null && nodes.some(isIdleNullable);
  }

  return (issue, payload) => {
    const advice = issue.code === "format" ? FORMAT : hasNullable && isRefusedNull(issue.path, payload) && NULLABLE;
    return advice ? { ...issue, message: `${issue.message} ${advice}` } : issue;
  };
}
