import { jsonEqual } from "../../json/equal.js";
import { formatPointer, type Segment, valueAt } from "../../json/pointer.js";
import type { ExactValue } from "../../json/value.js";
import { locationIn, type SourceLocation } from "../../schema/document.js";
import { derive, type SchemaNode } from "../../schema/node.js";
import { NO_TYPE } from "../../schema/types.js";
import type { NamedComparison } from "../change.js";
import type { ComparisonOptions, Side } from "../options.js";
import { outputAdded, outputRemoved } from "../rules/tool.js";
import { compareSchemas } from "../schemas.js";
import { type Notice, OR_MAJOR, type Subject } from "../subject.js";
import { quote } from "../wording.js";

/** A tool or a task: something with an `inputSchema` and perhaps an `outputSchema`, within a file. */
export class Operation {
  constructor(
    private readonly side: Side,
    private readonly steps: readonly Segment[],
  ) {}

  get(...within: Segment[]): unknown {
    return valueAt(this.side.document.value, [...this.steps, ...within]);
  }

  locate(...within: Segment[]): SourceLocation {
    return locationIn(this.side.document, formatPointer([...this.steps, ...within]));
  }

  /** The schema is a document of its own, since its `#/$defs/…` references start from it. */
  schema(key: string): SchemaNode | undefined {
    const value = this.get(key);
    if (value === undefined || value === null) return undefined;
    const { set, document } = this.side;
    const base = formatPointer([...this.steps, key]);
    return set.compile({ ...document, uri: `${document.uri}?${encodeURIComponent(base)}`, value, base });
  }
}

/** A tool that is new or gone has only one of its versions. */
export interface OperationPair {
  readonly name: string;
  readonly old: Operation | undefined;
  readonly next: Operation | undefined;
  /** Findings about the operation itself. They are listed with its input. */
  readonly notices: readonly Notice[];
}

type Heading = Pick<Subject, "name" | "kind" | "scope">;

export function compareOperations(
  pairs: readonly OperationPair[],
  file: string,
  options: ComparisonOptions,
): NamedComparison[] {
  const heading = (kind: "input" | "output", { name }: OperationPair): Heading => ({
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

function inputOf({ old, next, notices }: OperationPair, heading: Heading): Subject {
  const [was, now] = [old?.schema("inputSchema"), next?.schema("inputSchema")];
  const node = (now ?? was) as SchemaNode;
  const isEdited = !jsonEqual(old?.get() as ExactValue, next?.get() as ExactValue);
  const subject = { ...heading, old: was ?? node, next: now ?? derive(node, { types: NO_TYPE }), notices, isEdited };
  return was && now ? subject : { ...subject, presence: now ? "added" : "removed" };
}

function outputOf({ name, old, next }: OperationPair, heading: Heading): Subject[] {
  if (!old || !next) return [];
  const key = "outputSchema";
  const [was, now] = [old.schema(key), next.schema(key)];
  if (was && now) return [{ ...heading, old: was, next: now }];
  if (now) {
    const notice = { rule: outputAdded, message: `${quote(name)} now has an ${key}.`, new: next.locate(key) };
    return [{ ...heading, old: now, next: now, presence: "added", notices: [notice] }];
  }
  if (!was) return [];
  const message = `${quote(name)} no longer has an ${key}.`;
  const notice = {
    rule: outputRemoved,
    message,
    fix: `Keep it, ${OR_MAJOR}`,
    old: old.locate(key),
    new: next.locate(),
  };
  return [{ ...heading, old: was, next: derive(was), presence: "removed", notices: [notice] }];
}
