// Real schemas with real documents: SchemaStore's, and GitHub's webhook payloads.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";

export interface RealCase {
  readonly source: "SchemaStore" | "Webhooks";
  readonly id: string;
  readonly schema: string;
  readonly texts: readonly string[];
  /** Every other case is kept out of all tuning, and the quoted figures come from those. */
  readonly isHeldOut: boolean;
}

/** The events share most of their definitions, so a third of them stand for all. */
const EVENT_STRIDE = 3;

export function realCases(shared: string): RealCase[] {
  const lines = gunzipSync(readFileSync(join(shared, "inputs/documents.jsonl.gz")))
    .toString()
    .trim()
    .split("\n");
  const stored = lines.map((line) => ({ source: "SchemaStore" as const, ...JSON.parse(line) }));

  const require = createRequire(import.meta.url);
  const { $schema, definitions } = require("@octokit/webhooks-schemas");
  const events: { name: string; examples: unknown[] }[] = require("@octokit/webhooks-examples");
  const webhooks = events
    .filter((_, index) => index % EVENT_STRIDE === 0)
    .map(({ name, examples }) => {
      const root = [`${name}_event`, `${name}$event`].find((each) => each in definitions);
      const schema = { $schema, definitions, allOf: [{ $ref: `#/definitions/${root}` }] };
      return { source: "Webhooks" as const, id: name, schema, texts: examples.map((each) => JSON.stringify(each)) };
    });

  return [...stored, ...webhooks].map(({ source, id, schema, texts }, index) => ({
    source,
    id,
    schema: JSON.stringify(schema),
    // Through bytes, so that each text is one flat string, as it is when it comes from a socket or a file.
    texts: texts.map((text: string) => Buffer.from(text).toString()),
    isHeldOut: index % 2 === 1,
  }));
}
