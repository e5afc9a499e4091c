import { excerpt } from "../excerpt.js";
import type { Segment } from "../pointer.js";
import { hasPlainPrototype, isJsonScalar } from "../value.js";
import { PARSE_LIMITS, type ParseFailure, type ParseLimits, parseFailure, tooDeep, tooLarge } from "./failure.js";
import { SizeCounter } from "./size-counter.js";

/** The first part of a value that JSON cannot hold, or that is past a limit. */
export function findNonJson(value: unknown, limits: ParseLimits = PARSE_LIMITS): ParseFailure | undefined {
  const counter = new SizeCounter().start(limits);
  if (counter.add(value, 0)) return undefined;
  if (counter.size > counter.maxSize) return tooLarge(limits.maxBytes);
  const containers = new Set<object>();
  const segments: Segment[] = [];
  const notJson = (what: string) => parseFailure("not_json", segments, `${what} is not JSON.`);

  function search(part: unknown): ParseFailure | undefined {
    if (isJsonScalar(part)) return;
    if (part === undefined || typeof part === "number") return notJson(String(part));
    if (typeof part !== "object") return notJson(`A ${typeof part}`);
    if (!Array.isArray(part) && !hasPlainPrototype(part)) {
      return notJson(`An instance of ${excerpt(String(part.constructor?.name || "a class"))}`);
    }
    if (containers.has(part)) return notJson("A value that contains itself");
    if (segments.length >= limits.maxDepth) {
      return parseFailure("too_deep", segments, `${tooDeep(limits.maxDepth)}.`);
    }
    containers.add(part);
    for (const [segment, child] of Array.isArray(part) ? part.entries() : Object.entries(part)) {
      if (child === undefined && typeof segment === "string") continue;
      segments.push(segment);
      const failure = search(child);
      if (failure !== undefined) return failure;
      segments.pop();
    }
    containers.delete(part);
    return undefined;
  }
  return search(value);
}
