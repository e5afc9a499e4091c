import { expect, test } from "vitest";
import { SizeCounter } from "../../src/json/parse/size-counter.js";
import { PARSE_LIMITS } from "../../src/json/parse.js";
import { DRAFT_NAMES } from "../../src/schema/dialects.js";
import { compileSchema } from "../../src/schema/schema-set.js";
import { counts } from "../../src/validate/evaluate.js";
import { Pass } from "../../src/validate/pass.js";
import { Validator } from "../../src/validate/validator.js";
import { SchemaMaker } from "../differential/schemas.js";
import { UNIVERSES } from "../differential/universe.js";
import { oracleFor } from "../support/hyperjump.js";
import { Random } from "../support/random.js";

test("random schemas: the verdict is Hyperjump's, the counts are the plain ones, and a failure is explained", async () => {
  const faults = [];
  for (let seed = 1; seed <= Number(process.env.FUZZ_RUNS ?? 150) && faults.length < 3; seed++) {
    const random = new Random(seed);
    const theme = random.pick(["number", "string", "array", "object", "object"]);
    const schema = new SchemaMaker(random, random.pick(DRAFT_NAMES), theme).root();
    const oracle = await oracleFor(schema);
    const node = compileSchema(schema, { formats: "annotate" });
    // Always evaluated, generated whole, and generated for what the first few values reached.
    const validators = [Infinity, 0, 3].map((hotAfter) => new Validator(node, hotAfter));
    for (const { value, instance } of random.some(UNIVERSES[theme], 120)) {
      const plain = new SizeCounter().start(PARSE_LIMITS);
      plain.add(value, 0);
      const issues = validators[0].issues(value);
      const isValid = oracle.judge(instance);
      const isRight = validators.map((validator) => {
        const pass = new Pass().start(PARSE_LIMITS);
        if (counts(validator.plan, value, 0, pass) !== isValid || validator.accepts(value) !== isValid) return false;
        if (isValid) return Object.keys(plain).every((sum) => plain[sum] === pass[sum]);
        return issues[0].code !== "schema" && JSON.stringify(validator.issues(value)) === JSON.stringify(issues);
      });
      if (isRight.includes(false)) faults.push(JSON.stringify({ seed, isValid, isRight, schema, value }));
    }
  }
  expect(faults.slice(0, 3)).toEqual([]);
}, 600_000);
