import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { type Comparison, compare } from "../../src/compat/index.js";
import { readSchemaText } from "../../src/schema/text/index.js";

/** Two API descriptions, as the text of their files. */
export interface ApiPair {
  id: string;
  old: string;
  new: string;
  /** Set where the changelog calls a change to that product breaking. */
  announced?: string;
  /** The errors that oasdiff's tests expect. */
  oasdiff?: string[];
}

export function readApiPairs(shared: string, set: "openapi-history" | "openapi-cases"): ApiPair[] {
  const lines = gunzipSync(readFileSync(join(shared, "inputs", `${set}.jsonl.gz`)))
    .toString()
    .trim()
    .split("\n");
  return lines.map((line) => JSON.parse(line));
}

export function extensionOf(text: string): string {
  return text.trimStart().startsWith("{") ? "json" : "yaml";
}

export function compareTexts(old: string, next: string): Comparison {
  const parsed = (text: string): unknown =>
    readSchemaText(text, { name: `api.${extensionOf(text)}`, uri: "file:///api" }).value;
  return compare(parsed(old), parsed(next));
}
