import { createPalette } from "../../src/report/palette.js";
import { REPORTERS } from "../../src/report/reporter.js";

export const change = (more = {}) => ({
  rule: "enum-narrowed",
  direction: "backward",
  severity: "breaking",
  effect: "blocks",
  path: "/level",
  message: 'Old writers may send "low"; the new reader rejects it.',
  fix: 'Keep "low".',
  witness: { level: "low" },
  old: { file: "old.json", pointer: "/properties/level/enum", line: 4, column: 7 },
  new: { file: "new.json", pointer: "/properties/level/enum", line: 5, column: 7 },
  fingerprint: "0123456789ab",
  ...more,
});

export const comparison = (more = {}) => ({
  name: "new.json",
  file: "new.json",
  kind: "schema",
  mode: "backward",
  status: "fail",
  backward: { verdict: "breaking", witness: { level: "low" } },
  forward: { verdict: "compatible" },
  bump: "major",
  changes: [change()],
  ...more,
});

export const report = (more = {}) => ({
  command: "diff",
  status: "fail",
  mode: "backward",
  counts: { schemas: 2, compared: 1 },
  bump: "major",
  rollout: "writers-first",
  comparisons: [comparison()],
  problems: [],
  ...more,
});

/** A report with every optional part, and this text wherever a user's can stand. */
export function reportQuoting(text: string) {
  const place = { file: text, pointer: text, line: 1, column: 1 };
  const value = { [text]: text };
  const quoted = { path: text, message: text, fix: text };
  const changes = [
    change({
      ...quoted,
      witness: value,
      forwardWitness: value,
      old: place,
      new: place,
      uses: [text],
      definition: text,
      impact: { count: 1, examples: [text] },
      rename: { from: text, to: text },
    }),
    change({
      ...quoted,
      message: `Sends ${JSON.stringify(text)}.`,
      effect: "waived",
      waiver: { reason: text, expires: text },
    }),
  ];
  const versions = { type: text, old: "1", new: "2", declared: "major" };
  return report({
    command: "check",
    against: { ref: text, commit: "0123456789abcdef" },
    counts: { schemas: 3, compared: 1, unchanged: 1, added: 1, contracts: 1, fixtures: 2, artifacts: 100, stored: 5 },
    comparisons: [comparison({ name: text, file: text, changes, versions, stored: 5 })],
    problems: [
      {
        ...quoted,
        rule: "total",
        severity: "error",
        location: place,
        examples: [{ label: "Artifact", value }],
        replay: text,
      },
    ],
  });
}

export async function render(format, data, { colour = false, showsMatrix = false } = {}): Promise<string> {
  const { default: reporter } = await REPORTERS[format]();
  return reporter(data, {
    palette: createPalette(colour),
    showsMatrix,
    version: "1.2.3",
    repositoryPath: (file) => file,
  });
}
