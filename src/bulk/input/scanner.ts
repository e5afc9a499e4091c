/**
 * How a file holds its records: one a line, as the items of one array, or as documents that follow each other
 * on any number of lines.
 */
export const INPUT_FORMS = ["lines", "array", "documents"] as const;
export type InputForm = (typeof INPUT_FORMS)[number];

/** Hears where records begin and end, by offset in the chunk that is being scanned. */
export interface Boundaries {
  open(offset: number, line: number): void;
  close(offset: number): void;
}

/** Finds records in a file, chunk by chunk, without parsing them. A record left open ends with the file. */
export interface Scanner {
  scan(chunk: Buffer, boundaries: Boundaries): void;
  /** Throws where the file may not end here. */
  finish?(): void;
}

export const NEWLINE = 0x0a;
export const QUOTE = 0x22;
export const COMMA = 0x2c;
export const BACKSLASH = 0x5c;
export const OPEN_ARRAY = 0x5b;
export const CLOSE_ARRAY = 0x5d;
export const OPEN_OBJECT = 0x7b;
export const CLOSE_OBJECT = 0x7d;

export function isSpace(code: number | undefined): boolean {
  return code === 0x20 || code === NEWLINE || code === 0x0d || code === 0x09;
}
