import { CLOSE_OBJECT, type InputForm, isSpace, NEWLINE, OPEN_ARRAY, OPEN_OBJECT, QUOTE } from "./scanner.js";
import { DocumentScanner } from "./value-scanners.js";

/** The form of a file from its first bytes, or `undefined` while more of them could change the answer. */
export function detectForm(head: Buffer, complete: boolean): InputForm | undefined {
  const start = skipSpace(head, 0);
  const opener = head[start];
  if (opener === undefined) return complete ? "lines" : undefined;
  if (opener !== OPEN_OBJECT && opener !== OPEN_ARRAY) return "lines";

  const lineEnd = head.indexOf(NEWLINE, start);
  const end = endOfFirstValue(lineEnd < 0 ? head : head.subarray(0, lineEnd));
  if (opener === OPEN_ARRAY) {
    if (end !== undefined && skipSpace(head, end) < head.length) return "lines";
    return complete || (end === undefined && lineEnd >= 0) ? "array" : undefined;
  }

  // Firehose and its like write objects back to back, with no line between them.
  const after = end === undefined ? head.length : skipSpace(head, end);
  if (end !== undefined && lineEnd >= 0 && after > lineEnd) return "lines";
  if (after < head.length) return head[after] === OPEN_OBJECT ? "documents" : "lines";
  const next = lineEnd < 0 ? head.length : skipSpace(head, lineEnd);
  if (next === head.length) return complete ? "lines" : undefined;
  // An object that its first line leaves open is either laid out over several lines, or a damaged line.
  const isIndented = head[next - 1] !== NEWLINE;
  const continues =
    head[next] === OPEN_OBJECT
      ? isIndented && /[[,]\s*$/.test(head.toString("latin1", Math.max(start, lineEnd - 8), lineEnd))
      : isIndented || head[next] === QUOTE || head[next] === CLOSE_OBJECT;
  return continues ? "documents" : "lines";
}

function skipSpace(bytes: Buffer, from: number): number {
  let offset = from;
  while (isSpace(bytes[offset])) offset++;
  return offset;
}

function endOfFirstValue(line: Buffer): number | undefined {
  let end: number | undefined;
  new DocumentScanner().scan(line, { open: () => {}, close: (offset) => (end ??= offset) });
  return end;
}
