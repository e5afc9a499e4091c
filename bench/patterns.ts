import { Ajv } from "ajv";
import formats from "ajv-formats";
import { formatMatcher, patternMatcher } from "../src/automata/index.js";
import type { Bench } from "./harness/bench.js";

const ORDINARY: [source: string, text: string][] = [
  ["^[a-z][a-z0-9_]*$", "customer_reference"],
  ["^[A-Z]{3}-\\d{6}$", "ORD-123456"],
  ["^[a-z0-9]+(?:-[a-z0-9]+)*$", "a-short-title-for-a-page"],
  ["^(0|[1-9]\\d*)\\.(0|[1-9]\\d*)\\.(0|[1-9]\\d*)(?:-([\\w-]+(?:\\.[\\w-]+)*))?$", "12.4.0-beta.1"],
  ["^[^@\\s]+@[^@\\s]+\\.[^@\\s]+$", "first.last@example.com"],
  ["^(?!\\s*$).+", "Some words of free text"],
];

const FORMATTED: [name: string, text: string][] = [
  ["date-time", "2024-05-17T09:30:00.123Z"],
  ["uuid", "123e4567-e89b-42d3-a456-426614174000"],
  ["email", "first.last@example.com"],
  ["uri", "https://www.example.com/reports/2024/05?page=2"],
  ["hostname", "api.eu-west.example.com"],
];

function overAll(cases: [string, string][], matcherOf: (source: string) => (text: string) => boolean): () => void {
  const prepared = cases.map(([source, text]) => ({ matches: matcherOf(source), text }));
  return () => {
    for (const { matches, text } of prepared) if (!matches(text)) throw new Error(`${text} does not match`);
  };
}

export default async function (bench: Bench): Promise<void> {
  const native = (source: string) => RegExp.prototype.test.bind(new RegExp(source, "u"));
  await bench.functions(
    "An ordinary pattern on a short string",
    { schemaferry: overAll(ORDINARY, patternMatcher), RegExp: overAll(ORDINARY, native) },
    { items: ORDINARY.length },
  );

  const ajv = formats.default(new Ajv());
  await bench.functions(
    "A format on a short string",
    {
      schemaferry: overAll(FORMATTED, formatMatcher),
      "ajv-formats": overAll(FORMATTED, (format) => ajv.compile({ type: "string", format })),
    },
    { items: FORMATTED.length },
  );

  const base64: [string, string][] = [
    ["^[A-Za-z0-9+/]*={0,2}$", Buffer.alloc(750_000, "schemaferry").toString("base64")],
  ];
  await bench.functions("Base64 of 1 MB", {
    schemaferry: overAll(base64, patternMatcher),
    RegExp: overAll(base64, native),
  });

  const nearMiss = (source: string, length: number) => {
    const [matches, text] = [patternMatcher(source), Buffer.from(`${"a".repeat(length)}!`).toString()];
    return () => matches(text);
  };
  await bench.functions("Near misses that take RegExp exponential or quadratic time", {
    "^(a+)+$, 1 MB": nearMiss("^(a+)+$", 1e6),
    "^(a+)+$, 10 MB": nearMiss("^(a+)+$", 1e7),
    "a+b, 1 MB": nearMiss("a+b", 1e6),
    "a+b, 10 MB": nearMiss("a+b", 1e7),
  });
}
