import { expect, test } from "vitest";
import { census } from "../../src/json/parse/census.js";
import { PARSE_LIMITS } from "../../src/json/parse.js";
import { DIALECT_NAMES } from "../../src/schema/dialects.js";
import { compileSchema } from "../../src/schema/schema-set.js";
import { Validator } from "../../src/validate/validator.js";
import { SchemaMaker } from "../differential/schemas.js";
import { UNIVERSES } from "../differential/universe.js";
import { oracleFor } from "../support/hyperjump.js";
import { Random } from "../support/random.js";

test("random schemas: the verdict is Hyperjump's, the census is the plain one, and a failure is explained", async () => {
  const faults = [];
  for (let seed = 1; seed <= Number(process.env.FUZZ_RUNS ?? 150) && faults.length < 3; seed++) {
    const random = new Random(seed);
    const theme = random.pick(["number", "string", "array", "object", "object"]);
    const schema = new SchemaMaker(random, random.pick(DIALECT_NAMES), theme).root();
    const oracle = await oracleFor(schema);
    const validator = new Validator(compileSchema(schema, { formats: "annotate" }));
    for (const { value, instance } of random.some(UNIVERSES[theme], 120)) {
      census.start(PARSE_LIMITS, JSON.stringify(value)).add(value, 0);
      const plain = JSON.stringify(census);
      census.start(PARSE_LIMITS, JSON.stringify(value));
      const isValid = validator.count(value);
      const isRight = isValid ? JSON.stringify(census) === plain : validator.issues(value)[0].code !== "schema";
      if (isValid !== oracle.judge(instance) || isValid !== validator.accepts(value) || !isRight)
        faults.push(JSON.stringify({ seed, isValid, isRight, schema, value }));
    }
  }
  expect(faults.slice(0, 3)).toEqual([]);
}, 600_000);
