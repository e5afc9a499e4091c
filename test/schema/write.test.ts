import { expect, test } from "vitest";
import { compileSchema } from "../../src/schema/schema-set.js";
import { writeSchema } from "../../src/schema/write.js";
import { SchemaMaker } from "../differential/schemas.js";
import { UNIVERSES } from "../differential/universe.js";
import { oracleFor } from "../support/hyperjump.js";
import { Random } from "../support/random.js";

const URIS = {
  "draft-07": "http://json-schema.org/draft-07/schema#",
  "2020-12": "https://json-schema.org/draft/2020-12/schema",
};

test("a random schema accepts the same values once it is written in another draft", async () => {
  for (let seed = 1; seed <= Number(process.env.FUZZ_RUNS ?? 100); seed++) {
    const random = new Random(seed);
    const theme = random.pick(["number", "string", "array", "object", "object"]);
    const schema = new SchemaMaker(random, random.pick(["draft-04", "draft-07", "2019-09", "2020-12"]), theme).root();
    const draft = /m..Contains/.test(JSON.stringify(schema)) ? "2020-12" : random.pick(Object.keys(URIS));
    const written = writeSchema(compileSchema(schema, { formats: "annotate" }), { draft });
    const [before, after] = [await oracleFor(schema), await oracleFor({ $schema: URIS[draft], ...written })];
    const differing = random
      .some(UNIVERSES[theme], 60)
      .find((it) => before.judge(it.instance) !== after.judge(it.instance));
    expect(differing?.value, JSON.stringify({ seed, schema, written })).toBeUndefined();
  }
}, 600_000);

test("keeps annotations and names, and takes in other files", () => {
  const uri = "https://example.com/parts.json";
  const resources = { [uri]: { $id: uri, $defs: { "an id": { type: "string", description: "Unique" } } } };
  const schema = {
    $id: "urn:order",
    title: "Order",
    properties: { id: { $ref: `${uri}#/$defs/an%20id` }, more: { $ref: "#" } },
  };
  expect(writeSchema(compileSchema(schema, { resources }), { draft: "2020-12" })).toEqual({
    title: "Order",
    properties: { id: { $ref: "#/$defs/an_id" }, more: { $ref: "#" } },
    $defs: { an_id: { type: "string", description: "Unique" } },
  });
});
