import { diff } from "../../gate/diff.js";
import { fingerprintsIn, rememberRun } from "../../gate/recent.js";
import { openModel } from "../../workspace/migrations/model-argument.js";
import { openProject } from "../../workspace/settings/project.js";
import { defineCommand } from "../command.js";
import { exitOnceWritten } from "../engine.js";
import { gateOptions, policyFrom } from "../policy-options.js";
import { printReport, reportOptions } from "../reporting.js";

export default defineCommand({
  summary: "Compare two schema files",
  details:
    "Each file is a JSON Schema, a file of definitions, a tool list, a task contract or an API description, as JSON " +
    "or YAML. A break in the direction that the mode gates on exits 1, and an undecided finding exits 3.",
  positionals: {
    old: { describe: "The schema in use, as FILE, FILE#/$defs/Name or MODULE#Model" },
    new: { describe: "The proposed schema" },
  },
  options: { ...gateOptions, ...reportOptions },
  examples: [
    ["schemaferry diff old.json new.json", "Do new readers accept what old writers wrote?"],
    ["schemaferry diff old.json new.json --mode full --format markdown", "Gate both directions, for a pull request"],
  ],
  async run(args) {
    const project = openProject(policyFrom(args));
    const models = [await openModel(args.old, project), await openModel(args.new, project)];
    const report = diff(project, args.old, args.new, models);
    rememberRun([args.old, args.new, project.options], { [project.root]: fingerprintsIn(report) });
    return exitOnceWritten(await printReport(report, args));
  },
});
