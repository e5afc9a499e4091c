import { proveUpgrade } from "../../../../src/compat/index.js";
import { jsonKey } from "../../../../src/json/equal.js";
import { allOperations } from "../../../../src/operations/operation.js";
import { oracleFor } from "../../../support/hyperjump.js";
import { Random } from "../../../support/random.js";
import { anySchema, hullOf, oldShape, operationsOn, runner } from "./cases.js";

export type Outcome = { verdict: string; fault?: string };

/** Holds the verdict on one random upgrade to what the operations do to each document, as Hyperjump judges it. */
export async function judge(seed: number): Promise<Outcome> {
  const random = new Random(seed);
  const { schema: old, documents, strays } = oldShape(random, 1 + random.below(3));
  const operations = operationsOn(random, documents);
  const run = runner(operations);
  const ends = (document) => {
    try {
      return run(document) ?? true;
    } catch {
      return undefined;
    }
  };
  if (![...documents, ...strays].every((document) => ends(document) !== undefined)) return { verdict: "endless" };
  const resultsOf = (all) => all.map(run).filter((result) => result !== undefined);
  const results = resultsOf([...documents, ...strays]);
  const isHull = !random.oneIn(5);
  const next = isHull ? hullOf(random, results) : anySchema(random, results[0]);
  const proof = proveUpgrade(old, operations, next, { formats: "annotate", budget: 200_000 });
  const { verdict } = proof;
  if (verdict === "unknown") return { verdict };

  const fits = await oracleFor(next);
  const all = allOperations(operations);
  const has = (...names) => all.some(({ op }) => names.includes(op));
  const hasReason = (but) => all.some(({ op, reason }) => reason !== undefined && op !== but);
  const collapses = (some) => {
    const carried = [...new Map(some.map((document) => [jsonKey(document), document])).values()];
    return new Set(resultsOf(carried).map(jsonKey)).size < resultsOf(carried).length;
  };
  const faultInProof = () => {
    if (!results.every((result) => fits(result))) return "a result is rejected";
    if (!hasReason("remove") && documents.some((document) => run(document) === undefined)) return "one is refused";
    // `add` may fill in the only value that the new schema allows, and a stray may hold what would be filled in.
    if (hasReason("refuse") || (has("add") && !isHull)) return undefined;
    return collapses(has("add", "move") ? documents : [...documents, ...strays]) ? "two collapse" : undefined;
  };
  const faultInWitness = async () => {
    const { cause, witness, other } = proof;
    const isOld = await oracleFor(old);
    if (!isOld(witness)) return "the witness is not valid";
    if (cause === "refusal") return run(witness) === undefined ? undefined : "the witness is not refused";
    if (cause === "misfit") return fits(run(witness)) ? "the witness's result fits" : undefined;
    return isOld(other) && collapses([witness, other]) ? undefined : "the two do not collapse";
  };
  const fault = verdict === "proved" ? faultInProof() : await faultInWitness();
  return { verdict, fault: fault && `Seed ${seed}: ${fault}. ${JSON.stringify({ old, operations, next, proof })}` };
}

export async function judgeAll(
  first: number,
  count: number,
  judgeOne: (seed: number) => Outcome | Promise<Outcome> = judge,
) {
  const verdicts = { proved: 0, fails: 0, unknown: 0, endless: 0 };
  const faults: string[] = [];
  for (let seed = first; seed < first + count; seed++) {
    const { verdict, fault } = await Promise.resolve(seed)
      .then(judgeOne)
      .catch((error) => ({
        verdict: "unknown",
        fault: `Seed ${seed}: ${error.stack}`,
      }));
    verdicts[verdict]++;
    if (fault) faults.push(fault);
  }
  return { verdicts, faults };
}
