import { jsonEqual } from "../../json/equal.js";
import { formatPointer, type Segment, valueAt } from "../../json/pointer.js";
import type { ExactValue } from "../../json/value.js";
import { locationIn, type SourceLocation } from "../../schema/document.js";
import type { SchemaNode } from "../../schema/node.js";
import type { NamedComparison } from "../change.js";
import type { ComparisonOptions, Side } from "../options.js";
import { outputAdded, outputRemoved } from "../rules/tool.js";
import { compareSchemas, type Subject } from "../schemas.js";
import { quote } from "../wording.js";
import { changeOf, type Notice, OR_MAJOR, oneSided, withChanges } from "./notice.js";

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

export interface OperationPair {
  readonly name: string;
  readonly old: Operation;
  readonly next: Operation;
  /** Findings about the operation itself. They are listed with its input. */
  readonly notices: readonly Notice[];
}

export function headingOf(
  file: string,
  kind: "input" | "output",
  name: string,
): Pick<NamedComparison, "name" | "kind"> {
  return { name: `${file}: ${kind} of ${name}`, kind };
}

export function compareOperations(
  pairs: readonly OperationPair[],
  file: string,
  options: ComparisonOptions,
): NamedComparison[] {
  const subjects = new Map<Subject, OperationPair>();
  const unpaired: NamedComparison[] = [];
  for (const pair of pairs) {
    for (const kind of ["input", "output"] as const) {
      const key = `${kind}Schema`;
      const heading = headingOf(file, kind, pair.name);
      const scope = JSON.stringify([options.scope ?? "", kind, pair.name]);
      const [old, next] = [pair.old.schema(key), pair.next.schema(key)];
      if (old && next) {
        subjects.set({ ...heading, old, next, scope }, pair);
      } else if (old) {
        const message = `${quote(pair.name)} no longer has an ${key}.`;
        const notice = {
          rule: outputRemoved,
          message,
          fix: `Keep it, ${OR_MAJOR}`,
          old: pair.old.locate(key),
          new: pair.next.locate(),
        };
        unpaired.push(oneSided({ ...heading, presence: "removed" }, changeOf(notice, scope)));
      } else if (next) {
        const notice = {
          rule: outputAdded,
          message: `${quote(pair.name)} now has an ${key}.`,
          new: pair.next.locate(key),
        };
        unpaired.push(oneSided({ ...heading, presence: "added" }, changeOf(notice, scope)));
      }
    }
  }
  const comparisons = compareSchemas([...subjects.keys()], options);
  const compared = [...subjects].map(([{ kind, scope }, { old, next, notices }], index) => {
    const comparison = comparisons[index] as NamedComparison;
    if (kind === "output") return comparison;
    const isEdited = !jsonEqual(old.get() as ExactValue, next.get() as ExactValue);
    return withChanges(
      comparison,
      notices.map((notice) => changeOf(notice, scope)),
      isEdited,
    );
  });
  return [...compared, ...unpaired];
}
