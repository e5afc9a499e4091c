import { Char } from "../../json/parse/char.js";
import { childAt } from "../../json/pointer.js";
import { isJsonObject, type JsonValue } from "../../json/value.js";
import { skipSpace } from "../input/scanner.js";
import type { Utf8Source } from "../input/utf8-source.js";
import type { Artifact } from "../locator.js";
import { indentAt, type Path, type Span, spanAt } from "../spans.js";
import { JsonBytes } from "./json-bytes.js";

export interface Edit {
  span: Span;
  value: unknown;
}

/** Writes values into JSON, and leaves every other byte of it as it was. A result holds good until the next. */
export class Splicer {
  private readonly out: JsonBytes;

  constructor(source: Utf8Source) {
    this.out = new JsonBytes(source);
  }

  /** The edits are in order. A value is laid out over several lines if what it replaces was, and indented alike. */
  splice(json: Buffer, edits: readonly Edit[]): Buffer {
    const { out } = this;
    const isLaidOut = json.includes(Char.LineFeed);
    let offset = 0;
    out.length = 0;
    for (const { span, value } of edits) {
      out.copy(json, offset, span.start);
      const lastBreak = isLaidOut ? json.lastIndexOf(Char.LineFeed, span.end - 1) : -1;
      if (lastBreak < span.start) out.write(value);
      else {
        const outer = indentAt(json, lastBreak + 1);
        const inner = indentAt(json, json.indexOf(Char.LineFeed, span.start) + 1);
        out.write(value, `\n${outer}`, inner.slice(outer.length) || "  ");
      }
      offset = span.end;
    }
    out.copy(json, offset);
    return out.bytes();
  }

  /** The record of a string, with other JSON in that string. The space around it stays. */
  spliceString({ json, pointer, value }: Artifact, inner: Buffer): Buffer {
    const text = value as string;
    return this.splice(json, [
      { span: spanAt(json, pointer), value: text.replace(text.trim(), () => inner.toString()) },
    ]);
  }
}

/** Adds a member that the JSON lacks, with the objects that lead to it. `undefined` where something else is in the way. */
export function insertMember(json: Buffer, path: Path, value: JsonValue): Buffer | undefined {
  let holder: unknown = JSON.parse(json.toString());
  let depth = 0;
  for (; childAt(holder, path[depth] as string) !== undefined; depth++) holder = childAt(holder, path[depth] as string);
  if (!isJsonObject(holder)) return undefined;
  const member = JSON.stringify(path.slice(depth).reduceRight((inner, key) => ({ [key]: inner }), value)).slice(1, -1);
  const inside = spanAt(json, path.slice(0, depth)).start + 1;
  const comma = Object.keys(holder).length > 0 ? "," : "";
  // The space before the first member comes before the new one too.
  return Buffer.concat([json.subarray(0, skipSpace(json, inside)), Buffer.from(member + comma), json.subarray(inside)]);
}
