import { expect, test } from "vitest";
import { Interpreter } from "../../src/operations/interpreter.js";
import { interpreter } from "../../src/operations/standard-interpreter.js";
import { oldShape, operationsOn, testOf } from "../compat/upgrade/brute-force/cases.js";
import { Random } from "../support/random.js";

const plain = new Interpreter();

function outcome(transform, document): string {
  try {
    return JSON.stringify(transform(document));
  } catch (error) {
    return `${error.name} at ${error.path}`;
  }
}

test("generated code gives what the operations give one by one, key order and refusals included", () => {
  for (let seed = 1; seed <= Number(process.env.HOT_SEEDS ?? 200); seed++) {
    const random = new Random(seed);
    const { documents, strays } = oldShape(random, 2);
    const operations = operationsOn(random, documents, seed % 4 === 0 ? 1 : 0);
    const [hot, expected] = [interpreter, plain].map((each) => each.upgrader(operations, testOf));
    const all = [...documents, ...strays];
    const warming = random.some(all, 3).filter((document) => !/^\w+ at/.test(outcome(expected, document)));
    for (const document of warming) for (let run = 0; run < 200; run++) hot(document);
    const compared = [...warming, ...all.slice(0, 10)];
    const results = (transform) => compared.map((document) => outcome(transform, document));
    expect(results(hot), JSON.stringify(operations)).toEqual(results(expected));
  }
});

test("keys stay text in generated code", () => {
  const keys = ["__proto__", '"]};throw 1//', "\u2028"];
  const document = JSON.parse(`{${keys.map((key) => `${JSON.stringify(key)}:1`)}}`);
  const operations = [{ op: "move", from: "/__proto__", to: "/a/__proto__" }];
  const upgrade = interpreter.upgrader(operations, testOf);
  const results = Array.from({ length: 100 }, () => JSON.stringify(upgrade(document)));
  expect(new Set(results)).toEqual(new Set([outcome(plain.upgrader(operations, testOf), document)]));
});

test("generated copies are the plain ones, whatever the keys and however deep a move reaches", () => {
  const keys = ["a", "0", '"]};throw 1//', "\u2028", "__proto__", "constructor"];
  const texts = [...keys, "*"].map((key, index) => `{"z":0,${JSON.stringify(key)}:${index},"y":1}`);
  const documents = [...texts, "[0]", "{}", "null"].map((text) => JSON.parse(`{"x":${text},"w":2}`));
  for (const key of keys) {
    for (const operations of [
      [{ op: "move", from: `/x/${key}`, to: "/x/y2" }],
      [{ op: "move", from: "/w", to: `/x/${key}` }],
      [
        { op: "move", from: `/x/${key}`, to: `/${key}` },
        { op: "wrap", path: "/x/*" },
      ],
      [
        { op: "wrap", path: "/x/z" },
        { op: "move", from: "/x/z", to: `/${key}` },
      ],
      [
        { op: "add", path: `/${key}`, value: {} },
        { op: "move", from: "/w", to: `/${key}/w` },
      ],
    ]) {
      const expected = documents.map((document) => outcome(plain.upgrader(operations, testOf), document));
      for (const sample of documents.filter((_, index) => !expected[index].startsWith("Refusal"))) {
        const hot = interpreter.upgrader(operations, testOf);
        for (let run = 0; run < 70; run++) hot(sample);
        expect(documents.map((document) => outcome(hot, document))).toEqual(expected);
      }
    }
  }
});

test("a member that is undefined counts as absent in generated code too", () => {
  const operations = [{ op: "add", path: "/a", value: 1 }];
  for (const sample of [{ a: 0 }, { a: undefined }]) {
    const hot = interpreter.upgrader(operations, testOf);
    for (let run = 0; run < 70; run++) hot(sample);
    expect([hot({ a: undefined }), hot({ a: 0 })]).toEqual([{ a: 1 }, { a: 0 }]);
  }
});
