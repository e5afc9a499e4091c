import { describe, expect, test } from "vitest";
import { change, comparison, render, report } from "./samples.js";

const withChanges = (changes, more = {}) => report({ comparisons: [comparison({ changes })], ...more });
const many = (length) => Array.from({ length }, (_, index) => change({ fingerprint: String(index) }));

describe("text", () => {
  test("shows a finding between the result and the rollout order", async () => {
    expect(await render("text", report())).toMatchInlineSnapshot(`
      "Failed: 1 breaking change.
      Compared 1 pair of schemas, in backward mode.

      new.json: backward breaking, forward compatible; major bump

      breaking  enum-narrowed  /level      new.json:5:7
        Old writers may send "low"; the new reader rejects it.
        Example   {"level":"low"}
        Was       old.json:4:7
        Fix       Keep "low".
        Accept    schemaferry accept 0123456789ab --reason TEXT

      Rollout: writers first. Update every writer, and migrate stored data, before any reader uses the new schema."
    `);
  });

  test("names both versions of a pair, and the bump that their numbers declare", async () => {
    const versions = { type: "order", old: "1.0.0", new: "1.1.0", declared: "minor" };
    expect(await render("text", report({ comparisons: [comparison({ name: "1.1.0.json", versions })] }))).toContain(
      "1.1.0.json against 1.0.0: backward breaking, forward compatible; major bump, numbered as a minor\n",
    );
  });

  test("abridges the long parts of a long example, and keeps the rest", async () => {
    const witness = { text: "a".repeat(5000), list: Array(50).fill(0), last: true };
    expect(await render("text", withChanges([change({ witness })]))).toContain(
      `{"text":"${"a".repeat(20)}… 5,000 characters","list":[0,0,0,"… 50 items"],"last":true} (abridged;`,
    );
  });

  test("keeps examples for what blocks, where very many findings do not", async () => {
    const changes = [change(), ...many(101).map((each) => ({ ...each, effect: "major" }))];
    expect((await render("text", withChanges(changes))).match(/Example/g)).toHaveLength(1);

    const passing = comparison({ status: "pass", versions: { old: "1" }, changes: changes.slice(1) });
    expect((await render("text", report({ comparisons: [comparison(), passing] }))).match(/\/level/g)).toHaveLength(1);
  });

  test("colours only when asked", async () => {
    expect(await render("text", report(), { colour: true })).toContain("\u001b[31mbreaking\u001b[39m");
  });

  test("says in its first line that a pass breaks the other direction", async () => {
    const data = withChanges([change({ direction: "forward", effect: "tolerated" })], { status: "pass" });
    expect(await render("text", data)).toMatch(/^Passed: 1 forward break that the mode tolerates/);
    expect(await render("github", data)).toContain("\n::warning file=new.json,line=5,");
  });

  test.each([null, false, 0, ""])("shows the witness %j", async (witness) => {
    expect(await render("text", withChanges([change({ witness })]))).toContain(
      `Example   ${JSON.stringify(witness)}\n`,
    );
  });

  test("leads a long report with a count for each rule", async () => {
    expect((await render("text", withChanges(many(12)))).split("\n\n")[1]).toBe("   12  breaking     enum-narrowed");
  });

  const settled = (old, more = {}) =>
    comparison({
      status: "pass",
      historic: true,
      versions: { old },
      changes: [change({ direction: "forward", effect: "tolerated" })],
      ...more,
    });

  test("gives a released version one line, and counts it in the first", async () => {
    const text = await render("text", report({ status: "pass", comparisons: [settled("1.1"), settled("1.0")] }));
    expect(text).toMatch(/^Passed: no new breaking change, 1 version with earlier forward breaks/);
    expect(text.match(/against .*?:/g)).toEqual(["against 1.0, 1.1:"]);
  });

  test("shows what a version changes, and gives one line to what it inherits", async () => {
    const step = (old, ...changes) => settled(old, { historic: undefined, changes });
    const tolerated = (fingerprint) => change({ direction: "forward", effect: "tolerated", fingerprint });
    const passing = (...comparisons) => report({ status: "pass", against: { ref: "main", commit: "a" }, comparisons });
    const both = await render(
      "text",
      passing(step("1.1", tolerated("b")), step("1.0", tolerated("a"), tolerated("b"))),
    );
    expect(both).toMatch(/^Passed: 1 forward break/);
    expect(both).toContain("against 1.0: ");
    const inherited = await render("text", passing(step("1.1"), step("1.0", tolerated("a"))));
    expect(inherited).toMatch(/^Passed: no breaking change, 1 version with earlier forward breaks/);
    const blocked = report({ comparisons: [step("1.1"), step("1.0", change())] });
    expect(await render("text", blocked)).toContain("enum-narrowed");
  });

  test.each([
    { new: "2.0", declared: "major" },
    { new: "next", declared: "minor" },
  ])("says nothing of a number that fits, or that is not given yet: %j", async (versions) => {
    const comparisons = [comparison({ versions: { old: "1.0", ...versions } })];
    expect(await render("text", report({ comparisons }))).not.toContain("numbered");
  });

  test("counts a long history under a pass, and keeps the lines that are news", async () => {
    const history = Array.from({ length: 21 }, (_, index) => settled("1", { name: String(index) }));
    const comparisons = [settled("2", { historic: undefined, changes: [] }), ...history];
    expect((await render("text", report({ status: "pass", comparisons }))).match(/against .*?:/g)).toEqual([
      "against 2:",
    ]);
  });

  test("does not bury a failure under a long history", async () => {
    const history = Array.from({ length: 21 }, (_, index) => settled("1", { name: String(index) }));
    const text = await render("text", report({ comparisons: [comparison(), ...history] }));
    expect(text).toContain("21 more comparisons");
    expect(text).not.toContain("against");
  });

  test("shows a finding once, and settled history as verdicts alone", async () => {
    const comparisons = [
      comparison({ name: "history", status: "pass", historic: true, changes: [change({ effect: "major" })] }),
      comparison({ name: "user", changes: [change({ inheritedFrom: "Level" })] }),
      comparison({ name: "unchanged", status: "pass", bump: "none", changes: [] }),
      comparison(),
      comparison({ name: "earlier" }),
    ];
    const text = await render("text", report({ comparisons }));
    expect(text.match(/enum-narrowed/g)).toHaveLength(1);
    expect(text.match(/^\S+(?=: backward)/gm)).toEqual(["new.json", "user", "earlier", "history"]);
  });
});

test("annotations point at the new file", async () => {
  expect(await render("github", report())).toMatchInlineSnapshot(`
    "Failed: 1 breaking change.
    Compared 1 pair of schemas, in backward mode.
    ::error file=new.json,line=5,col=7,title=enum-narrowed (breaking)::/level: Old writers may send "low"; the new reader rejects it.%0AExample: {"level":"low"}%0AWas: old.json:4:7%0AFix: Keep "low".%0AAccept: schemaferry accept 0123456789ab --reason TEXT
    Rollout: writers first. Update every writer, and migrate stored data, before any reader uses the new schema."
  `);
});

test("Markdown lists findings, and fits a comment", async () => {
  expect(await render("markdown", report())).toMatchInlineSnapshot(`
    "### Failed: 1 breaking change.

    | Kind | Where | What |
    | --- | --- | --- |
    | **breaking** \`enum-narrowed\` | \`new.json:5:7\` \`/level\` | Old writers may send \`"low"\`; the new reader rejects it. |

    **Rollout:** writers first. Update every writer, and migrate stored data, before any reader uses the new schema.

    Compared 1 pair of schemas, in backward mode.

    <details><summary>Examples, fixes and verdicts</summary>

    #### \`new.json\`: backward breaking, forward compatible; major bump

    - **breaking** \`enum-narrowed\` at \`/level\` in \`new.json:5:7\`: Old writers may send \`"low"\`; the new reader rejects it.
      - Example: \`{"level":"low"}\`
      - Was: \`old.json:4:7\`
      - Fix: Keep \`"low"\`.
      - Accept: \`schemaferry accept 0123456789ab --reason TEXT\`

    </details>"
  `);
  const long = await render("markdown", withChanges(many(1000)));
  expect(long.length).toBeLessThan(65_536);
  expect(long).toMatch(/^### Failed: 1,000 breaking changes.*<\/details>$/s);
  expect(long).toMatch(/Left out for length: \d+ more entries/);
});

test("JUnit counts failures and undecided cases apart, and is never empty", async () => {
  const comparisons = ["fail", "undecided", "pass", "pass"].map((status) => comparison({ status }));
  expect(await render("junit", report({ comparisons }))).toContain('tests="4" failures="1" errors="1"');
  expect(await render("junit", report({ comparisons: [] }))).toContain('tests="1" failures="0" errors="0"');
});

test("SARIF describes its rules, and has no result for what is waived", async () => {
  const data = withChanges([change(), change({ effect: "waived", waiver: { reason: "Never sent" } })]);
  const [{ tool, results }] = JSON.parse(await render("sarif", data)).runs;
  expect(tool.driver.rules).toMatchObject([
    { id: "enum-narrowed", help: { text: expect.stringContaining("writers") } },
  ]);
  expect(results).toMatchObject([
    { level: "error", ruleIndex: 0, locations: [{ physicalLocation: { region: { startLine: 5, startColumn: 7 } } }] },
  ]);
});

test("every SARIF result has a location, and a waived problem gives none", async () => {
  const problems = [
    { rule: "data-unreadable", severity: "warning", message: "Torn." },
    { rule: "schema-deleted", severity: "info", message: "Gone.", waiver: { reason: "Unused" } },
  ];
  const [{ results }] = JSON.parse(await render("sarif", report({ comparisons: [], problems }))).runs;
  expect(results).toMatchObject([
    { locations: [{ physicalLocation: { artifactLocation: { uri: "schemaferry.lock" } } }] },
  ]);
});
