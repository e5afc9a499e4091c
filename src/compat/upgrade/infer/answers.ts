import type { Condition } from "../../../operations/operation.js";
import { ANY, type Path } from "../../../operations/path.js";
import { interpreter } from "../../../operations/standard-interpreter.js";
import type { SchemaNode } from "../../../schema/node.js";
import { schemasAt } from "../places.js";
import type { Upgrade } from "../upgrade.js";
import type { Answer, Question } from "./inference.js";
import type { Site } from "./site.js";

export type Remedy = Omit<Question, "witness">;

/** The old subschemas of the value that is now at a path. */
export function formerSchemas(path: Path, { operations, step }: Upgrade): SchemaNode[] {
  return schemasAt(step.old, interpreter.follow(interpreter.invert(operations), path));
}

export function refusal(site: Site, label: string, reason: string, unless: Condition): Answer {
  return { label, outcome: "refuses", operations: site.lift((path) => [{ op: "refuse", path, unless, reason }]) };
}

export const isMember = ({ path, stop }: Site): boolean => typeof stop.segment === "string" && path.at(-1) !== ANY;

export function dropping(site: Site): Answer[] {
  if (!isMember(site)) return [];
  const reason = "The next version has no place for such a value.";
  const operations = site.lift((path) => [{ op: "remove", path, reason }]);
  return [{ label: "Drop the field, whatever it holds", outcome: "loses", operations }];
}

export const show = (value: unknown): string => JSON.stringify(value);
