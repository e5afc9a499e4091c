import { applicable, locationOf, type SchemaNode } from "../../../schema/node.js";
import { NULL } from "../../../schema/types.js";
import { typesOf } from "../../../view/parts.js";
import type { FlatPair } from "../../align/pair.js";
import type { PairFinding } from "../../finding.js";
import { typeRules } from "../../rules/type.js";
import { isRead } from "../../semantic/unread.js";
import type { Flow } from "./model.js";

const isFlagged = (node: SchemaNode): boolean =>
  ["nullable", "x-nullable"].some((keyword) => node.source?.[keyword] === true && isRead(node, keyword));

/**
 * Validation ignores a `nullable` beside `$ref`, `allOf` or an `enum` without null. But up to OpenAPI 3.0.2 it allows
 * null wherever it stands, and its authors still mean that. So a reader must have it wherever the writer does.
 */
export function idleNullableFindings({ old, next, elsewhere, isPart }: FlatPair, flow: Flow): PairFinding[] {
  const isInput = flow === "input";
  const [written, read] = isInput ? [old, next] : [next, old];
  const flagged = written.find(isFlagged);
  if (!flagged || (typesOf(...written) | typesOf(...read)) & NULL) return [];
  if (applicable(isInput ? [...read, ...elsewhere] : read).some(isFlagged) || (isPart && !isInput)) return [];
  const [was, now] = (isInput ? [flagged, next[0]] : [old[0], flagged]) as [SchemaNode, SchemaNode];
  const direction = isInput ? "backward" : "forward";
  const message = `The value is ${isInput ? "no longer" : "now"} marked as nullable, so null may reach a reader that rejects it.`;
  const fix = "Keep the old mark, or accept this finding if null is never sent.";
  return [
    { rule: typeRules[direction], direction, owner: was, message, fix, old: locationOf(was), new: locationOf(now) },
  ];
}
