import { blockingChanges, checkInclusion, compare } from "../../../src/compat/index.js";
import { readPairs } from "../corpus.js";

const body = (schema: unknown) => ({ content: { "application/json": { schema } } });
const openapi = (operation: object) => ({ openapi: "3.1.0", paths: { "/a": { post: operation } } });

/** Each with whether the service receives the schema. */
const WRAPPERS: Record<string, [(schema: unknown) => object, boolean]> = {
  request: [(schema) => openapi({ requestBody: body(schema) }), true],
  response: [(schema) => openapi({ responses: { 200: body(schema) } }), false],
  message: [(payload) => ({ asyncapi: "2.6.0", channels: { a: { publish: { message: { payload } } } } }), true],
};

/** The schema as a component, with an id and a draft, so that its references and keywords keep their meaning. */
function wrapped(schema: unknown, wrap: (schema: unknown) => object): object {
  const own = schema as Record<string, unknown>;
  const idKeyword = /draft-04/.test(String(own.$schema)) ? "id" : "$id";
  const uri =
    typeof own[idKeyword] === "string" && URL.canParse(own[idKeyword])
      ? own[idKeyword]
      : "https://corpus.invalid/schema";
  // Up to draft 7, a `$ref` hides an id beside it.
  const { $ref, ...rest } = own;
  const isHidden = $ref !== undefined && /draft-0/.test(String(own.$schema));
  const content = isHidden ? { $schema: own.$schema, definitions: rest.definitions, allOf: [{ $ref }] } : own;
  const Root =
    typeof schema === "boolean"
      ? schema
      : { $schema: "https://json-schema.org/draft/2020-12/schema", ...content, [idKeyword]: uri, $id: uri };
  return { ...wrap({ $ref: "#/components/schemas/Root" }), components: { schemas: { Root } } };
}

/** Pairs of schemas with known answers give the same answers inside a request, a response and a message. */
export default async function (shared: string): Promise<boolean> {
  const options = { formats: "annotate", writers: "any" } as const;
  let passed = true;
  for (const set of ["refactors", "reports"] as const) {
    const faults: string[] = [];
    let answers = 0;
    for (const pair of readPairs(shared, set)) {
      const holds = (writer: unknown, reader: unknown): boolean =>
        checkInclusion(writer, reader, options).verdict === "compatible";
      const known = {
        backward: pair.backward ?? holds(pair.old, pair.new),
        forward: pair.forward ?? holds(pair.new, pair.old),
      };
      for (const [name, [wrap, isReceived]] of Object.entries(WRAPPERS)) {
        const comparison = compare(wrapped(pair.old, wrap), wrapped(pair.new, wrap), options);
        const expected = isReceived ? [known.backward, known.forward] : [known.forward, known.backward];
        for (const [index, direction] of (["backward", "forward"] as const).entries()) {
          const { verdict } = comparison[direction];
          const stops = blockingChanges(comparison, direction).length > 0;
          answers++;
          const isRight = expected[index]
            ? verdict === "compatible" && !(set === "refactors" && stops)
            : verdict === "breaking" && stops;
          if (!isRight)
            faults.push(`${pair.id} as a ${name}: ${direction} ${verdict}: ${comparison.changes[0]?.message}`);
        }
      }
    }
    console.log(`${set} in APIs: ${answers - faults.length} of ${answers} right${faults.length > 0 ? "  FAILED" : ""}`);
    for (const fault of faults) console.log(`  wrong  ${fault.slice(0, 400)}`);
    passed &&= faults.length === 0;
  }
  return passed;
}
