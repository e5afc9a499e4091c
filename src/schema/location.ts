export interface TextPosition {
  /** Both count from 1. */
  line: number;
  column: number;
}

/** A place in a schema, as reports show it. */
export interface SourceLocation extends Partial<TextPosition> {
  file: string;
  pointer: string;
}

/** `file:line:column`, or `file#/pointer` where there is no text. */
export function formatLocation({ file, pointer, line, column }: SourceLocation): string {
  if (line !== undefined) return `${file}:${line}:${column ?? 1}`;
  return pointer === "" ? file : `${file}#${pointer}`;
}
