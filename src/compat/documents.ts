import { InputError } from "../json/input-error.js";
import { isJsonObject } from "../json/value.js";
import { SchemaError } from "../schema/error.js";
import type { NamedComparison } from "./change.js";
import { compareApis } from "./inputs/api/compare.js";
import { inOwnDialect } from "./inputs/api-dialect.js";
import { ASYNCAPI } from "./inputs/asyncapi/read.js";
import { OPENAPI } from "./inputs/openapi/read.js";
import { outputSchemaIn } from "./inputs/output-format.js";
import { type Part, partOf } from "./inputs/part.js";
import { compareSchemaFiles, compareSchemaMaps } from "./inputs/schema.js";
import { compareTasks } from "./inputs/task.js";
import { compareToolLists } from "./inputs/tools/list.js";
import type { ComparisonOptions, Side } from "./options.js";
import { classifySide, type DocumentKind, type InputClass } from "./recognize.js";
import { inRoles } from "./roles.js";

type Comparer = (old: Side, next: Side, options: ComparisonOptions) => NamedComparison[];

const COMPARERS: Record<DocumentKind, Comparer> = {
  schema: compareSchemaFiles,
  "schema-map": compareSchemaMaps,
  "output-format": within(compareSchemaFiles, (format) =>
    format.at(...(outputSchemaIn(format.value as Record<string, unknown>) ?? [])),
  ),
  tools: within(compareToolLists),
  task: within(compareTasks),
  openapi: within((...sides) => compareApis(OPENAPI, ...sides)),
  asyncapi: within((...sides) => compareApis(ASYNCAPI, ...sides)),
};

/** Compares two files by what they hold. Unchanged definitions and tools are listed too, with the bump `none`. */
export function compareDocuments(old: Side, next: Side, options: ComparisonOptions = {}): NamedComparison[] {
  const kind = sharedKind(old, next);
  const comparisons = COMPARERS[kind](inOwnDialect(old), inOwnDialect(next), options);
  if (kind === "openapi" || kind === "asyncapi") return inRoles(comparisons, "service", "client");
  return kind === "tools" || kind === "task"
    ? inRoles(comparisons, kind === "task" ? "task" : "tool", "caller")
    : comparisons;
}

/** The kind of document that both sides are. Throws unless it is one that is read. */
function sharedKind(old: Side, next: Side): DocumentKind {
  const [one, other] = [classifySide(old), classifySide(next)];
  const [before, after] = [isEmptied(old, other) ? other : one, isEmptied(next, one) ? one : other];
  const [was, now] = [readable(before, old), readable(after, next)];
  if (was === now) return was;
  throw new InputError(
    `${old.document.name} holds ${before.noun} and ${next.document.name} holds ${after.noun}, so they cannot be compared.`,
  );
}

/** Only its other version tells that `[]` is a list of tools, or `{}` a map of schemas. */
function isEmptied(side: Side, { kind }: InputClass): boolean {
  if (kind !== "tools" && kind !== "schema-map") return false;
  const { value } = partOf(side);
  return (kind === "tools" ? Array.isArray(value) : isJsonObject(value)) && Object.keys(value as object).length === 0;
}

function readable(input: InputClass, side: Side): DocumentKind {
  if (input.kind !== "data" && input.kind !== "unread") return input.kind;
  const part = partOf(side);
  if (input.kind !== "unread") {
    const reason =
      'this holds no JSON Schema, API description, tool list or task contract. If it is a schema, give it a "$schema"';
    throw new SchemaError(part.locate(), reason);
  }
  const hint = input.pointer === undefined ? "" : `. Name one schema in it, as in #${part.pointer}${input.pointer}`;
  throw new SchemaError(part.locate(), `this is ${input.noun}, which cannot be compared as a whole${hint}`);
}

/** Compares a part of each side as a document of its own. */
function within(compare: Comparer, select = (part: Part) => part): Comparer {
  const narrowed = (side: Side): Side => {
    const part = select(partOf(side));
    return part.pointer === "" ? side : { set: side.set, document: part.detach() };
  };
  return (old, next, options) => {
    const name = options.name ?? next.document.name + (next.fragment ? `#${next.fragment}` : "");
    const evidence = options.evidence?.map((item) =>
      "earlier" in item ? { ...item, earlier: narrowed(item.earlier) } : item,
    );
    return compare(narrowed(old), narrowed(next), { ...options, name, evidence });
  };
}
