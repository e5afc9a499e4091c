import { fileURLToPath } from "node:url";
import fc from "fast-check";
import { generateSync } from "json-schema-faker";
import { defineContract } from "schemaferry";
import { arbitraryFor, verify } from "schemaferry/testing";
import { readPairs } from "../test/conformance/corpus.js";
import { type Bench, CLI } from "./harness/bench.js";

const ROOT = fileURLToPath(new URL("..", import.meta.url));

/** json-schema-faker's synchronous entry is its fastest, and given no resolver it reads nothing. */
const SAMPLERS = {
  schemaferry: (schema: unknown, count: number): unknown[] =>
    fc.sample(arbitraryFor(schema), { seed: 1, numRuns: count }),
  "json-schema-faker": (schema: unknown, count: number): unknown[] =>
    Array.from({ length: count }, (_, seed) => generateSync(schema as never, { seed: seed + 1 })),
};

/** Samples from each schema. json-schema-faker takes milliseconds for one of an Iglu schema. */
const COUNTS = { mcp: 1000, iglu: 200, schemastore: 500 };

/** A tagged union in which a function renames one field of every branch. */
function renamingIn(branches: number) {
  const union = (name: string) => ({
    oneOf: Array.from({ length: branches }, (_, index) => ({
      type: "object",
      properties: {
        kind: { const: `kind-${index}` },
        [name]: { type: "string" },
        [`own${index}`]: { type: "integer" },
      },
      required: ["kind", name],
      additionalProperties: false,
    })),
  });
  return defineContract({
    type: "event",
    normalized: union("title"),
    versions: { 1: { schema: union("name"), upgrade: ({ name, ...rest }) => ({ ...rest, title: name }) } },
  });
}

export default async function (bench: Bench) {
  const schemaCount = bench.quick ? 2 : 8;
  const sizes = [];
  for (const set of ["mcp", "iglu", "schemastore"] as const) {
    const count = bench.quick ? 100 : COUNTS[set];
    const pairs = readPairs(bench.shared, set);
    const schemas = Array.from(
      { length: schemaCount },
      (_, index) => pairs[Math.floor((index * pairs.length) / schemaCount)]?.new,
    );
    const contenders = Object.entries(SAMPLERS).map(([name, sample]) => [
      name,
      () => schemas.map((schema) => sample(schema, count).length),
    ]);
    const title = `One sample, of ${count} from each of ${schemaCount} ${set} schemas, reading the schema included`;
    await bench.functions(title, Object.fromEntries(contenders), { items: schemaCount * count });
    const meanSize = (sample: (typeof SAMPLERS)["schemaferry"]) =>
      `${Math.round(JSON.stringify(schemas.map((schema) => sample(schema, 50))).length / schemaCount / 50)} characters`;
    sizes.push({
      Set: set,
      ...Object.fromEntries(Object.entries(SAMPLERS).map(([name, sample]) => [name, meanSize(sample)])),
    });
  }
  bench.table("Mean size of those samples", sizes);

  const unions = (bench.quick ? [10, 40] : [75, 300]).map((size) => [
    `${size} branches`,
    () => verify(renamingIn(size)),
  ]);
  await bench.functions("Verifying a function over a tagged union", Object.fromEntries(unions), { rounds: 2 });

  const mcp = `${bench.shared}/real/mcp/2025-11-25.json#/$defs/CallToolResult`;
  await bench.processes("Commands on this repository's contracts, and on an MCP definition", {
    "node -e 0": { args: ["-e", "0"] },
    "schemaferry test": { args: [CLI, "test"], cwd: ROOT, status: 0 },
    "schemaferry check": { args: [CLI, "check"], cwd: ROOT, status: 0 },
    "schemaferry sample --count 10000": { args: [CLI, "sample", mcp, "--count", "10000"], status: 0 },
  });
}
