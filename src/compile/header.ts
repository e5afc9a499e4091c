import { dirname, resolve } from "node:path";
import { pathFrom } from "../workspace/files/disk.js";

/** What a compiled module is made of. Its first line says so, which is how `check` finds it. */
export interface CompileRequest {
  /** These two are absolute. */
  readonly root: string;
  readonly out: string;
  /** One type gives that contract. Several give a registry of them, and none a registry of all. */
  readonly types: readonly string[];
}

export const HEADER_START = '// Written by "schemaferry compile" from ';

export function headerOf({ root, out, types }: CompileRequest): string {
  const source = JSON.stringify({ project: pathFrom(dirname(out), root) || ".", types });
  // JavaScript ends a comment at two characters that JSON leaves as they are.
  return HEADER_START + source.replace(/[\u2028\u2029]/g, (end) => `\\u${end.charCodeAt(0).toString(16)}`);
}

/** The request in the text of the file at `out`, if that starts with an intact header. */
export function requestIn(text: string, out: string): CompileRequest | undefined {
  const [line = ""] = text.trimStart().split("\n", 1);
  try {
    const { project, types } = JSON.parse(line.slice(HEADER_START.length));
    return { root: resolve(dirname(out), project), out, types: types.map(String) };
  } catch {
    return undefined;
  }
}
