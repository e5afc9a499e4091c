import { expect, test } from "vitest";
import { appendPointer } from "../../../src/json/pointer.js";
import { readSchemaText } from "../../../src/schema/text/index.js";
import { Random } from "../../support/random.js";

const SEEDS = Number(process.env.YAML_REUSE_SEEDS ?? 200);
/** Only long texts are compared with each other. */
const PADDING = `# ${"-".repeat(20_000)}\n`;

const read = (text, similar?) => readSchemaText(text, { uri: "file:///a.yaml", name: "a.yaml" }, similar);

function placesIn(document, value = document.value, pointer = "") {
  const members = typeof value === "object" && value !== null ? Object.entries(value) : [];
  return [
    [pointer, document.locate(pointer), document.locate(`${pointer}/absent`)],
    ...members.flatMap(([key, member]) => placesIn(document, member, appendPointer(pointer, key))),
  ];
}

function outcomeOf(text, similar?) {
  try {
    const document = read(text, similar);
    return { document, seen: JSON.stringify([document.value, placesIn(document)]) };
  } catch (error) {
    return { document: similar, seen: error.message };
  }
}

const VALUES = [["1"], ["yes"], ["", "  - x", "  - y: 1"], ["", "- x"], ["|+", "  p:", "    q: 1", ""], ["[1,", "]"]];
const ODD_LINES = [
  "",
  "# note",
  "- item",
  "a: |",
  'a: "open',
  'b: shut"',
  "a: {",
  "b: [c],",
  "}",
  "<<:",
  "? a",
  "\ta: 1",
];
const RARE_LINES = ["e: &anchor", "f: *anchor", "g: !!str", "h: | # note:", "---", "i: 1\rj: 2", "k: 1\u2028l: 2"];

function linesOf(random: Random, depth: number): string[] {
  return ["a", "b", "'c'", "/d"]
    .filter((_, index) => index < 2 || random.oneIn(2))
    .flatMap((key) => {
      if (depth > 0 && !random.oneIn(4)) return [`${key}:`, ...linesOf(random, depth - 1).map((line) => `  ${line}`)];
      const [first, ...rest] = random.pick(VALUES);
      return [`${key}: ${first}`.trim(), ...rest];
    });
}

function edited(lines: string[], random: Random): string[] {
  const index = random.pick([...lines.keys()]);
  const indent = random.pick([/^ */.exec(lines[index])[0], " ".repeat(random.pick([0, 1, 2, 4, 6]))]);
  return random.pick([
    lines.toSpliced(index, 1),
    lines.toSpliced(index, 0, `${indent}z: 2`),
    lines.toSpliced(index, 0, indent + random.pick(random.oneIn(4) ? RARE_LINES : ODD_LINES)),
    lines.with(index, lines[index].replace(/:$/, random.pick([": |", ": {", ": &anchor", "2:"]))),
    lines.with(index, lines[index].replace(/\S+:$/, "<<:")),
  ]);
}

test("a YAML file reads the same beside another version of it: its value, its places and its faults", () => {
  for (let seed = 0; seed < SEEDS; seed++) {
    const random = new Random(seed);
    const end = random.pick(["\n", "\r\n"]);
    let lines = ["x: 1", "y: 1", "z: 1", ...linesOf(random, random.pick([2, 3, 4]))];
    let similar: unknown;
    for (let version = 0; version < 4; version++, lines = edited(lines, random)) {
      const text = `${random.oneIn(12) ? "%YAML 1.1\n---\n" : ""}${PADDING}${lines.join(end)}${random.pick([end, end, ""])}`;
      const { document, seen } = outcomeOf(text, similar);
      expect(seen, `seed ${seed}, version ${version}`).toBe(outcomeOf(text).seen);
      similar = document;
    }
  }
}, 0);

test.each(['"one', "'one", "[one,", "{one:"])(
  "a value that starts with %s cannot run on past the next key",
  (start) => {
    const end = { '"': '"', "'": "'", "[": "]", "{": "}" }[start[0]];
    expect(() => read(`root:\n  a:\n    b: ${start}\n  two${end}\n`)).toThrow("invalid YAML");
  },
);

test("lines of spaces alone, and comments, belong to the entry above", () => {
  const text = `${PADDING}paths:\n  /a:\n    get: {}\n${"      \n".repeat(100)}# The end\n`;
  const old = read(text);
  expect(read(`${text}more: 1\n`, old).value.paths["/a"]).toBe(old.value.paths["/a"]);
});

test("an entry that has not changed is not read again, wherever it has moved", () => {
  const order = "    Order:\n      type: object\n";
  const old = read(`${PADDING}components:\n  schemas:\n${order}    Last:\n      type: string\nend: 1\n`);
  const next = read(`${PADDING}components:\n  schemas:\n    First: {}\n${order}end: 2\n`, old);
  expect(next.value.components.schemas.Order).toBe(old.value.components.schemas.Order);
  expect(next.locate("/components/schemas/Order/type")).toEqual({ line: 6, column: 7 });
});
