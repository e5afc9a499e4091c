import { InputError } from "../json/input-error.js";
import type { NamedComparison } from "./change.js";
import { compareSchemaFiles } from "./inputs/schema.js";
import { compareTasks } from "./inputs/task.js";
import { compareTools } from "./inputs/tools.js";
import type { ComparisonOptions, Side } from "./options.js";
import { recognize } from "./recognize.js";

const KINDS = {
  schema: { noun: "a schema", compare: compareSchemaFiles },
  tools: { noun: "a list of MCP tools", compare: compareTools },
  task: { noun: "a task contract", compare: compareTasks },
};

/** Compares two files by what they hold. Unchanged definitions and tools are listed too, with the bump `none`. */
export function compareDocuments(old: Side, next: Side, options: ComparisonOptions = {}): NamedComparison[] {
  const [before, after] = [KINDS[kindOf(old)], KINDS[kindOf(next)]];
  if (before !== after) {
    throw new InputError(
      `${old.document.name} holds ${before.noun} and ${next.document.name} holds ${after.noun}, so they cannot be compared.`,
    );
  }
  return before.compare(old, next, options);
}

function kindOf({ document, fragment }: Side): keyof typeof KINDS {
  const kind = fragment ? "schema" : recognize(document.value);
  if (kind) return kind;
  throw new InputError(
    `${document.name} holds no JSON Schema, MCP tool list or task contract. If it is a schema, give it a "$schema".`,
  );
}
