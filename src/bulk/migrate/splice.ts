import { childAt } from "../../json/pointer.js";
import { isJsonObject, type JsonValue } from "../../json/value.js";
import { type Span, SpanFinder } from "../spans.js";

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
  replace(text: string, values: readonly unknown[], stringify: Stringify, parsed?: unknown): string {
    const spans = this.finder.find(text, parsed) as Span[];
    let result = "";
    let offset = 0;
    for (let left = spans.length; left > 0; left--) {
      const span = spans.reduce((a, b) => (b.start >= offset && (a.start < offset || b.start < a.start) ? b : a));
      result += text.slice(offset, span.start) + spell(values[spans.indexOf(span)], text, span, stringify);
      offset = span.end;
    }
    return result + text.slice(offset);
  }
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
