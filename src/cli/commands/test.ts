import { fromTest } from "../../gate/fixtures/problem.js";
import { readFixtures } from "../../gate/fixtures/read.js";
import { InputError } from "../../json/input-error.js";
import { testsText } from "../../report/tests.js";
import { DEFAULT_RUNS, DEFAULT_SEED } from "../../testing/defaults.js";
import { openProject } from "../../workspace/settings/project.js";
import { defineCommand, EXIT } from "../command.js";
import { integerOption, textOrJsonOption } from "../options.js";
import { print, printJson, stdoutPalette } from "../output.js";
import { policyFrom, schemaOptions } from "../policy-options.js";

export default defineCommand({
  summary: "Run the fixtures and generated artifacts of every version through the upgraders",
  details:
    "Operations are proved, and functions are tested. It fails where an upgrader throws, gives an invalid result, is impure, loses, misplaces or misconverts data, or a fixture is not read as recorded. `check` runs the same with the default seed.",
  positionals: { types: { describe: "The types to test; all by default", variadic: true, optional: true } },
  options: {
    seed: { ...integerOption("seed", "Which random artifacts to draw", 0), default: DEFAULT_SEED },
    runs: {
      ...integerOption("runs", "Random artifacts for each version, after the directed ones", 0),
      default: DEFAULT_RUNS,
    },
    save: { type: "boolean", describe: "Store each counterexample in compat-fixtures/" },
    update: { type: "boolean", describe: "Record what each fixture now normalizes to, or is rejected for" },
    explain: { type: "boolean", describe: "Print what each function was seen to do, from old path to new path" },
    format: textOrJsonOption,
    ...schemaOptions,
  },
  examples: [
    ["schemaferry test", "Verify every contract"],
    ["schemaferry test order --seed 7 --runs 20000 --save", "Search further, and keep what is found"],
    ["schemaferry test --update", "Record the fixtures' results, for review in git"],
  ],
  async run(args) {
    const { types: names, seed, runs, save, update, explain, format } = args;
    const project = openProject(policyFrom(args));
    const { root } = project;
    const { loadTypes } = await import("../../gate/families/versioned-type.js");
    const all = await loadTypes(project);
    const known = all.map(({ type }) => type);
    const missing = names.find((type) => !known.includes(type));
    if (missing !== undefined)
      throw new InputError(`There is no type "${missing}". The project has: ${known.join(", ") || "none"}.`);

    const isChosen = ({ type }: { type: string }) => names.length === 0 || names.includes(type);
    const types = all.filter(isChosen);
    const fixtures = readFixtures(root)
      .filter(isChosen)
      .filter(
        ({ type, version }) => !all.some((versioned) => versioned.type === type && versioned.retired.has(version)),
      );
    if (fixtures.length === 0 && !types.some(({ migration }) => migration)) {
      throw new InputError("Nothing to test: found no contract in migrations/ and no fixture in compat-fixtures/.");
    }

    const { runTests } = await import("../../gate/fixtures/run.js");
    const report = await runTests({ root, types, fixtures, seed, runs, save, update, explain });
    if (format === "json") printJson(report);
    else
      print(
        testsText(
          report,
          report.problems.map((problem) => fromTest(problem, root)),
          stdoutPalette(),
        ),
      );
    return report.ok ? EXIT.passed : EXIT.failed;
  },
});
