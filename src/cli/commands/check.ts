import { type Found, rememberRun } from "../../gate/recent.js";
import { baseOf } from "../../workspace/settings/globs.js";
import { openProject } from "../../workspace/settings/project.js";
import { defineCommand } from "../command.js";
import { exitOnceWritten, tuneEngine } from "../engine.js";
import { gateOptions, policyFrom } from "../policy-options.js";
import { printReport, reportOptions } from "../reporting.js";

export default defineCommand({
  summary: "Gate the types in schemas/, or any schema files against a git revision",
  details:
    "Files that are named as versions are held against their earlier siblings. For schemas/ it also checks the lock " +
    "file, the fixtures and the upgraders. With --against, every file is compared with its state at the merge base. " +
    "Every project below the paths is checked with its own settings. It exits 2 where it finds nothing to compare.",
  positionals: {
    path: {
      describe:
        "Files, folders, globs, types, or modules that export models. By default, schemas/ and the settings' paths",
      variadic: true,
      optional: true,
    },
  },
  options: {
    against: { type: "string", describe: "A branch, tag or commit; its merge base with HEAD is the old state" },
    data: {
      type: "string",
      array: true,
      describe: "A file or folder of stored artifacts, to count those that each finding touches; may be repeated",
    },
    matrix: { type: "boolean", describe: "Show which version of each type reads which, in text and Markdown" },
    ...gateOptions,
    ...reportOptions,
  },
  examples: [
    ["schemaferry check", "Gate the project in this folder"],
    ["schemaferry check schemas --against origin/main --format github", "Gate a pull request"],
  ],
  async run(args) {
    const { path: paths, against, data } = args;
    const project = openProject(
      policyFrom(args),
      paths.slice(0, 1).map((path) => baseOf(path, process.cwd())),
    );
    const { check } = await import("../../gate/check.js");
    tuneEngine();
    const found: Found = {};
    const report = await check(project, { paths, against, data }, found);
    rememberRun([paths, against, data, project.options], found);
    return exitOnceWritten(await printReport(report, args));
  },
});
