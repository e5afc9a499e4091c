// Uses each entry of the installed package, through `require` and through `import`.
const { deepEqual, equal, ok } = require("node:assert/strict");

async function use(load) {
  const { createRegistry, defineContract } = await load("schemaferry");
  const schema = { type: "string", pattern: "^a+$" };
  const note = defineContract({ type: "note", normalized: schema, versions: { "1.0.0": { schema } } });
  equal(createRegistry([note]).normalize({ type: "note", schemaVersion: "1.0.0", payload: "aa" }).value, "aa");

  const { checkInclusion } = await load("schemaferry/compat");
  deepEqual(checkInclusion(schema, { pattern: "^[a-z]*$" }), { verdict: "compatible" });

  const { verify } = await load("schemaferry/testing");
  ok((await verify(note, { runs: 5 })).ok);

  const { canonicalJson } = await load("schemaferry/agent");
  equal(canonicalJson({ b: 1, a: 2 }), '{"a":2,"b":1}');
}

equal(require("schemaferry/schemas/report.json").title, "Report");
use(require).then(() => use((name) => import(name)));
