import fc from "fast-check";
import { arbitraryFor } from "../../src/testing/arbitrary-for.js";
import { oracleFor } from "../support/hyperjump.js";

export interface Trial {
  /** How many generated documents Hyperjump found valid for the writer. */
  tested: number;
  /** One of them that it found invalid for the reader. */
  refutation?: string;
}

/** Puts a `compatible` to the test with documents generated from the writer's schema. */
export async function tryToRefute(writer: unknown, reader: unknown, count: number): Promise<Trial> {
  if (count === 0) return { tested: 0 };
  const [writes, reads] = [await oracleFor(writer), await oracleFor(reader)];
  const documents = fc.sample(arbitraryFor(writer, { formats: "annotate" }), { numRuns: count, seed: 1 });
  const written = documents.filter((document) => writes(document));
  const broken = written.filter((document) => !reads(document)).map((document) => JSON.stringify(document));
  return { tested: written.length, refutation: broken[0] };
}
