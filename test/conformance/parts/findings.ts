import { type Change, compare, type Direction } from "../../../src/compat/index.js";
import { undecided, unnamedBreak } from "../../../src/compat/rules/general.js";
import { oracleFor } from "../../support/hyperjump.js";
import { readPairs } from "../corpus.js";

const TARGET = 0.95;

/** On the real sets: the share of breaks that get a specific rule, and Hyperjump's word on every witness. */
export default async function (shared: string): Promise<boolean> {
  let passed = true;
  for (const set of ["schemastore", "mcp", "iglu", "refactors"] as const) {
    const changes: Change[] = [];
    const faults: string[] = [];
    let witnesses = 0;
    for (const pair of readPairs(shared, set)) {
      const comparison = compare(pair.old, pair.new, { formats: "annotate" });
      changes.push(...comparison.changes);
      if (set === "refactors" && !["none", "patch"].includes(comparison.bump))
        faults.push(`${pair.id}: a ${comparison.bump} bump`);
      for (const direction of ["backward", "forward"] as const) {
        const { verdict } = comparison[direction];
        if (verdict === "compatible" && pair[direction] === false)
          faults.push(`${pair.id}: ${direction} is not compatible`);
        for (const change of comparison.changes) {
          const witness = witnessOf(change, direction);
          if (witness === undefined) continue;
          const [writer, reader] = direction === "backward" ? [pair.old, pair.new] : [pair.new, pair.old];
          const [writes, reads] = [await judge(writer, change.definition), await judge(reader, change.definition)];
          witnesses++;
          if (!writes(witness) || reads(witness))
            faults.push(`${pair.id}: ${change.rule} at ${change.path} has a false witness`);
        }
      }
    }
    const breaks = changes.filter(({ severity }) => severity === "breaking" || severity === "conditional");
    const named = breaks.filter(({ rule }) => rule !== unnamedBreak.id).length;
    const holds = faults.length === 0 && named >= TARGET * breaks.length;
    console.log(
      `findings in ${set}: ${named} of ${breaks.length} breaks have a specific rule (target ${TARGET * 100}%),`,
      `${changes.filter(({ rule }) => rule === undecided.id).length} undecided; ${witnesses} witnesses checked, ${faults.length} wrong${holds ? "" : "  FAILED"}`,
    );
    for (const fault of faults) console.log(`  wrong  ${fault}`);
    passed &&= holds;
  }
  return passed;
}

function witnessOf(change: Change, direction: Direction): unknown {
  if (change.direction === "both") return direction === "backward" ? change.witness : change.forwardWitness;
  return change.direction === direction ? change.witness : undefined;
}

const oracles = new WeakMap<object, ReturnType<typeof oracleFor>>();

function judge(schema: unknown, definition: string | undefined): ReturnType<typeof oracleFor> {
  if (typeof schema !== "object" || schema === null) return oracleFor(schema);
  if (definition !== undefined) {
    return oracleFor({ ...schema, $ref: `#/${"$defs" in schema ? "$defs" : "definitions"}/${definition}` });
  }
  if (!oracles.has(schema)) oracles.set(schema, oracleFor(schema));
  return oracles.get(schema) as ReturnType<typeof oracleFor>;
}
