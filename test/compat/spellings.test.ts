import { expect, test } from "vitest";
import { compare } from "../../src/compat/index.js";
import { Random } from "../support/random.js";
import { type Model, modelOf, partsOf, spell } from "./spellings.js";

/** Each says whether it applies to the part, and edits it if so. */
const EDITS: [name: string, rules: string[], edit: (part: Model) => unknown][] = [
  ["no edit", [], () => true],
  ["a changed unit", ["meaning-changed"], (part) => "unit" in part && Object.assign(part, { unit: "h" })],
  ["a removed field", ["field-removed"], (part) => "fields" in part && part.fields.a && delete part.fields.a],
];

test.each(EDITS)("semantic rules see %s alike, however each version is spelt", (_name, rules, edit) => {
  for (let seed = 0; seed < 200; seed++) {
    const random = new Random(seed);
    const model = modelOf(random, 2);
    const edited = structuredClone(model);
    if (!edit(random.pick(partsOf(edited)))) continue;
    const { backward, changes } = compare(spell(random, model), spell(random, edited));
    const found = changes.filter(({ direction }) => direction === "both").map(({ rule }) => rule);
    expect([backward.verdict, ...new Set(found)], `seed ${seed}`).toEqual(["compatible", ...rules]);
  }
});
