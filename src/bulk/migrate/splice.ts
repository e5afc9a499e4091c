import { childAt } from "../../json/pointer.js";
import { isJsonObject, type JsonValue } from "../../json/value.js";
import { type Edited, type Span, SpanFinder } from "../spans.js";

export type Stringify = (value: unknown, indent?: string) => string;

export const stringifyPlain: Stringify = (value, indent) => JSON.stringify(value, null, indent);

/** Writes values into a record's text, and leaves every other character of it as it was. */
export class Splicer {
  private readonly finder: SpanFinder;

  /** The paths must lead somewhere in every record, and none may lie within another. */
  constructor(paths: readonly (readonly string[])[]) {
    this.finder = new SpanFinder(paths);
  }

  /** One value for each path. `parsed` is as for `SpanFinder.find`. */
  edit(text: string, values: readonly unknown[], parsed?: unknown): Edited {
    const spans = this.finder.find(text, parsed) as Span[];
    const edits: Edited["edits"] = [];
    for (let slot = 0; slot < spans.length; slot++) {
      const { start, end } = spans[slot] as Span;
      let index = slot;
      for (; index > 0 && (edits[index - 1] as Span).start > start; index--) edits[index] = edits[index - 1] as never;
      edits[index] = { start, end, value: values[slot] };
    }
    return { text, edits };
  }
}

export function textOf(record: string | Edited, stringify = stringifyPlain): string {
  if (typeof record === "string") return record;
  let result = "";
  let offset = 0;
  for (const edit of record.edits) {
    result += record.text.slice(offset, edit.start) + spell(edit.value, record.text, edit, stringify);
    offset = edit.end;
  }
  return result + record.text.slice(offset);
}

/** Adds a member that the record lacks, with the objects that lead to it. `undefined` where something else is in the way. */
export function insertMember(text: string, path: readonly string[], value: unknown): string | undefined {
  let holder: unknown = JSON.parse(text);
  let depth = 0;
  for (; childAt(holder, path[depth] as string) !== undefined; depth++) holder = childAt(holder, path[depth] as string);
  if (!isJsonObject(holder)) return undefined;
  const member = path.slice(depth).reduceRight((inner, key) => ({ [key]: inner }), value as JsonValue);
  const [{ start }] = new SpanFinder([path.slice(0, depth)]).find(text) as [Span];
  const space = /^\s*/.exec(text.slice(start + 1))?.[0];
  const comma = Object.keys(holder).length > 0 ? "," : "";
  return `${text.slice(0, start + 1)}${space}${JSON.stringify(member).slice(1, -1)}${comma}${text.slice(start + 1)}`;
}

/** JSON that is laid out over several lines if what it replaces was, and indented alike. */
function spell(value: unknown, text: string, { start, end }: Span, stringify: Stringify): string {
  const firstBreak = text.indexOf("\n", start);
  if (firstBreak < 0 || firstBreak >= end) return stringify(value);
  const indentAfter = (offset: number): string => /^[ \t]*/.exec(text.slice(offset + 1, end))?.[0] ?? "";
  const outer = indentAfter(text.lastIndexOf("\n", end - 1));
  const step = indentAfter(firstBreak).slice(outer.length) || "  ";
  return stringify(value, step).replaceAll("\n", `\n${outer}`);
}
