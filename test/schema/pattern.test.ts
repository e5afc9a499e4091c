import { expect, test } from "vitest";
import { matchesPattern, PatternLimitError } from "../../src/automata/index.js";
import { checkInclusion } from "../../src/compat/inclusion.js";
import { readPattern } from "../../src/schema/pattern.js";
import { compileSchema } from "../../src/schema/schema-set.js";

test.each([
  [String.raw`\Aa+\Z`, ["aa"], ["Aa", "aZ", "a\n", "ba"]],
  [String.raw`a\z`, ["ba"], ["az"]],
  ["^(?i)(debug|info)$", ["DeBug", "INFO"], ["warn"]],
  ["^a(?i:b[c-d][^e])f$", ["aBDxf"], ["AbcXf", "abcEf", "abcxF"]],
  ["^(a(?i)b|c)d$", ["aBd", "Cd"], ["Abd", "cD"]],
  ["(?i)^é(?-i)a[k]$", ["Éak"], ["éAk", "éaK"]],
  ["(?i)^k\\d$", ["K1", "\u212a1"], ["kd"]],
  ["(?s)^a.b$", ["a\nb"], ["ab"]],
  ["(?m)^b$", ["a\nb\nc"], ["ab\n"]],
  ["^(?P<q>[ab])(?#again)(?P=q)$", ["aa"], ["ab"]],
  ["^[[:alpha:]_][^[:digit:][:space:]][[:punct:]]$", ["_a`", "Za{"], ["1a!", "a !", "aaa"]],
  [String.raw`^\pL\p{Greek}\x{41}\Q.*\E$`, ["éαA.*"], ["éaA.*", "éαAb"]],
])("%s is read as its own dialect reads it", (source, matching, others) => {
  expect([...matching, ...others].filter((text) => matchesPattern(source, text))).toEqual(matching);
});

test.each(["a++", "(?>a)b", "(?x) a", "a{,2}", "[]a]", "\\h+", "\\p{Alnum}", "[[:^alpha:]]", "(?=a)*", "(?i)(a)\\1"])(
  "%s is opaque to a comparison, and an error where values are tested",
  (pattern) => {
    expect(readPattern(pattern).kind).toBe("opaque");
    expect(() => matchesPattern(pattern, "a")).toThrow(PatternLimitError);
    expect(() => compileSchema({ pattern })).toThrow(/^schema#\/pattern: .* not a usable pattern/);
  },
);

test.each(["(a", "*.json", "[b-a]", "a\\", "(?i)(a"])("%s is no pattern in any dialect", (pattern) => {
  expect(readPattern(pattern).kind).toBe("invalid");
});

test("an opaque pattern equals itself, hides no break beside it, and is otherwise undecided", () => {
  const schema = (pattern, ...sinks) => ({
    type: "object",
    properties: { level: { type: "string", pattern }, sink: { enum: sinks } },
  });
  expect(checkInclusion(schema("a++", 1), schema("a++", 1, 2)).verdict).toBe("compatible");
  expect(checkInclusion(schema("a++", 1, 2), schema("a++", 1))).toEqual({ verdict: "breaking", witness: { sink: 2 } });
  expect(checkInclusion(schema("a++", 1), schema("b++", 1)).verdict).toBe("unknown");
  expect(checkInclusion(schema("a", 1), schema("a++", 1)).reason).toMatch(/dialect/);
  expect(checkInclusion({ const: "a" }, { pattern: "a++" }).verdict).toBe("unknown");
});
