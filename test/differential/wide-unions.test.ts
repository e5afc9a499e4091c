// Random pairs are too narrow for the solver to index their unions. These are wide enough.
import { expect, test } from "vitest";
import { Random } from "../support/random.js";
import { ask, comparisonFault, inclusionFault, Subject } from "./checks.js";
import { documentOf } from "./universe.js";

const SEEDS = Number(process.env.WIDE_UNION_SEEDS ?? 40);
const VALUES = [undefined, 0, "x"];

interface Case {
  tags: number[];
  fields: object;
  required: string[];
}

function pairOf(random: Random) {
  const width = random.pick([6, 7, 14, 52]);
  const field = () => random.pick([{ type: "integer" }, { type: "string" }, {}, false]);
  const caseOf = (tag: number): Case => ({
    tags: random.oneIn(width) ? [tag, (tag + 1) % width] : [tag],
    fields: { [random.pick(["a", "b"])]: field() },
    required: random.oneIn(3) ? [random.pick(["a", "b"])] : [],
  });
  const spell = (cases: Case[]) => {
    const required = random.oneIn(6) ? [] : ["tag"];
    const tagIn = (tags: number[]) => ({ properties: { tag: { enum: tags } }, required });
    const rest = (each: Case) => ({ properties: each.fields, required: each.required });
    const base = { type: "object", ...tagIn([...new Set(cases.flatMap(({ tags }) => tags))]) };
    const branches = cases.map((each) => ({ allOf: [tagIn(each.tags), rest(each)] }));
    return random.pick([
      { type: "object", [random.pick(["anyOf", "oneOf"])]: branches },
      { ...base, [random.pick(["anyOf", "oneOf"])]: branches },
      { ...base, allOf: cases.map((each) => ({ if: tagIn(each.tags), then: rest(each) })) },
    ]);
  };
  const cases = Array.from({ length: width }, (_, tag) => caseOf(tag));
  const tag = cases.indexOf(random.pick(cases));
  const edited = random.pick([cases, cases.with(tag, caseOf(tag)), cases.toSpliced(tag, 1), [...cases, caseOf(width)]]);
  const universe = [undefined, width, ...cases.keys()].flatMap((tag) =>
    VALUES.flatMap((a) => VALUES.map((b) => documentOf(JSON.parse(JSON.stringify({ tag, a, b }))))),
  );
  return { schemas: [spell(cases), spell(edited)], universe };
}

/** A `oneOf` whose tags are optional, so that its branches overlap, with a few of them edited. */
function overlappingPairOf(random: Random) {
  const branchOf = (tag: number) => {
    const names = ["a", "b", "c"].filter(() => random.oneIn(2));
    const fields = names.map((name) => [name, random.pick([{ type: "integer" }, { type: "string" }, {}])]);
    return {
      properties: { tag: { const: tag }, ...Object.fromEntries(fields) },
      required: ["tag", ...names].filter(() => random.oneIn(2)),
      additionalProperties: random.oneIn(8),
    };
  };
  const branches = Array.from({ length: random.pick([13, 16]) }, (_, tag) => branchOf(tag));
  const edited = branches.flatMap((branch, tag) =>
    random.oneIn(8)
      ? random.pick([[], [branchOf(tag)], [branch, branchOf(tag)], [{ ...branch, required: [] }]])
      : branch,
  );
  const universe = [undefined, -1, ...branches.keys()].flatMap((tag) =>
    VALUES.flatMap((a) =>
      VALUES.flatMap((b) => VALUES.map((c) => documentOf(JSON.parse(JSON.stringify({ tag, a, b, c }))))),
    ),
  );
  return { schemas: [branches, edited].map((oneOf) => ({ type: "object", oneOf })), universe };
}

test.for([
  ["wide unions and lists of conditions", pairOf],
  ["wide unions whose branches overlap", overlappingPairOf],
] as const)("%s agree with Hyperjump", { timeout: 0 }, async ([, draw]) => {
  for (let seed = 0; seed < SEEDS; seed++) {
    const { schemas, universe } = draw(new Random(seed));
    const [old, next] = await Promise.all(schemas.map(Subject.of));
    const fault =
      inclusionFault(ask(old.schema, next.schema), old, next, universe) ??
      inclusionFault(ask(next.schema, old.schema), next, old, universe) ??
      comparisonFault(old, next, universe);
    expect(fault, `seed ${seed}`).toBeUndefined();
  }
});
