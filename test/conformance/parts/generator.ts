// The generator on the corpus's real schemas, beside json-schema-faker, with Hyperjump as the judge.
import { sample } from "fast-check";
import { generateSync } from "json-schema-faker";
import { compileSchema } from "../../../src/schema/schema-set.js";
import { arbitraryFor } from "../../../src/testing/index.js";
import { coveringSamples } from "../../../src/testing/samples.js";
import { oracleFor } from "../../support/hyperjump.js";
import { unvisited } from "../../testing/support/visited.js";
import { readPairs } from "../corpus.js";

const SAMPLES = 10;

const percent = (part: number, whole: number) => `${Math.floor((part / whole) * 10_000) / 100}%`;

class Tally {
  generated = 0;
  samples = 0;
  accepted = 0;

  /** Gives the samples that the judge rejects. */
  add(judge: (value: unknown) => boolean, generate: () => unknown[]): unknown[] {
    let values: unknown[];
    try {
      values = generate();
    } catch {
      return [];
    }
    const rejected = values.filter((value) => value === undefined || !judge(JSON.parse(JSON.stringify(value))));
    this.generated++;
    this.samples += values.length;
    this.accepted += values.length - rejected.length;
    return rejected;
  }

  describe(schemas: number): string {
    return `${percent(this.generated, schemas)} generate, ${this.accepted} of ${this.samples} samples valid (${percent(this.accepted, this.samples)})`;
  }
}

export default async function (shared: string): Promise<boolean> {
  let passed = true;
  for (const set of ["schemastore", "mcp", "iglu"] as const) {
    const pairs = readPairs(shared, set);
    const schemas = new Map(
      pairs.flatMap((pair) => [pair.old, pair.new].map((schema) => [JSON.stringify(schema), pair.id])),
    );
    // The directed pass makes hundreds of artifacts a schema, and the two sides of a pair are much alike.
    const newer = new Set(pairs.map((pair) => JSON.stringify(pair.new)));
    const [ours, directed, faker] = [new Tally(), new Tally(), new Tally()];
    const targets = { written: 0, missed: 0 };
    for (const [text, id] of schemas) {
      const schema = JSON.parse(text);
      const judge = await oracleFor(JSON.parse(text), "assert");
      const rejected = ours.add(judge, () => sample(arbitraryFor(schema), { seed: 1, numRuns: SAMPLES }));
      if (newer.has(text)) {
        const root = compileSchema(schema);
        const { artifacts } = coveringSamples(root);
        const { written, missed } = unvisited(root, artifacts);
        targets.written += written;
        targets.missed += missed.length;
        const stride = Math.ceil(artifacts.length / SAMPLES);
        rejected.push(...directed.add(judge, () => artifacts.filter((_, index) => index % stride === 0)));
      }
      if (rejected.length > 0) console.log(`  rejected  ${id}: ${JSON.stringify(rejected[0]).slice(0, 300)}`);
      // The synchronous entry, given no resolver, neither fetches nor reads a file.
      faker.add(judge, () => Array.from({ length: SAMPLES }, (_, seed) => generateSync(schema, { seed: seed + 1 })));
    }
    const visited = targets.written - targets.missed;
    const meets =
      ours.generated >= 0.99 * schemas.size &&
      [ours, directed].every((tally) => tally.accepted === tally.samples) &&
      visited >= 0.95 * targets.written;
    passed &&= meets;
    console.log(`generator, ${set}, ${schemas.size} schemas${meets ? "" : "  FAILED"}`);
    console.log(`  schemaferry        ${ours.describe(schemas.size)}`);
    console.log(`  its directed pass  on ${newer.size} newer sides: ${directed.describe(newer.size)}`);
    console.log(
      `                     visits ${visited} of ${targets.written} written values, branches and optional-property states (${percent(visited, targets.written)})`,
    );
    console.log(`  json-schema-faker  ${faker.describe(schemas.size)}`);
  }
  return passed;
}
