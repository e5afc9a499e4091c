import { Char } from "../../json/parse/char.js";
import { DocumentScanner, type InputForm, skipSpace } from "./scanner.js";

/** The form of a file from its first bytes, or `undefined` while more of them could change the answer. */
export function detectForm(head: Buffer, complete: boolean): InputForm | undefined {
  const start = skipSpace(head, 0);
  const opener = head[start];
  if (opener === undefined) return complete ? "lines" : undefined;
  if (opener !== Char.OpenBrace && opener !== Char.OpenBracket) return "lines";

  const lineEnd = head.indexOf(Char.LineFeed, start);
  const spans: number[] = [];
  new DocumentScanner().scan(lineEnd < 0 ? head : head.subarray(0, lineEnd), spans);
  const [, , end] = spans;
  if (opener === Char.OpenBracket) {
    if (end !== undefined && skipSpace(head, end) < head.length) return "lines";
    return complete || (end === undefined && lineEnd >= 0) ? "array" : undefined;
  }

  // Firehose and its like write objects back to back, with no line between them.
  const after = end === undefined ? head.length : skipSpace(head, end);
  if (end !== undefined && lineEnd >= 0 && after > lineEnd) return "lines";
  if (after < head.length) return head[after] === Char.OpenBrace ? "documents" : "lines";
  const next = lineEnd < 0 ? head.length : skipSpace(head, lineEnd);
  if (next === head.length) return complete ? "lines" : undefined;
  // An object that its first line leaves open is either laid out over several lines, or a damaged line.
  const isIndented = head[next - 1] !== Char.LineFeed;
  const continues =
    head[next] === Char.OpenBrace
      ? isIndented && /[[,]\s*$/.test(head.toString("latin1", Math.max(start, lineEnd - 8), lineEnd))
      : isIndented || head[next] === Char.Quote || head[next] === Char.CloseBrace;
  return continues ? "documents" : "lines";
}
