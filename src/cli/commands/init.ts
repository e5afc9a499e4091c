import { openProject } from "../../workspace/settings/project.js";
import { defineCommand } from "../command.js";
import { gateOptions, policyFrom } from "../policy-options.js";
import { onTerminal } from "../questions.js";
import { printOutcome } from "../reporting.js";

export default defineCommand({
  summary: "Start a type in schemas/, or adopt existing schema files",
  details:
    "A name starts a type. Files are copied into schemas/, and versions that lie there already are adopted in place " +
    "and frozen. Nothing is overwritten. Options such as --dialect are saved in a new schemaferry.json.",
  positionals: {
    source: {
      describe: "A type's name, a schema file, FILE#/$defs/Name, a folder, or MODULE#Model",
      variadic: true,
      optional: true,
    },
  },
  options: {
    type: { type: "string", describe: "The type that the files are versions of. By default it comes from their names" },
    version: { type: "string", default: "1.0.0", describe: "The version of files that are not named as one" },
    contract: {
      type: "boolean",
      describe: "Write a contract even where upgraders are left to finish; --no-contract keeps to schemas alone",
    },
    ...gateOptions,
  },
  examples: [
    ["schemaferry init order", "Start the type order"],
    ["schemaferry init api/order.schema.json", "Adopt a file as order 1.0.0"],
    ["schemaferry init src/models.ts#Order", "Run the module, and adopt its model as order 1.0.0"],
  ],
  async run(args) {
    const { source: sources, type, version, contract } = args;
    const { init } = await import("../../release/init.js");
    const project = openProject(policyFrom(args));
    return printOutcome(await onTerminal((ask) => init(project, { sources, type, version, contract, ask })));
  },
});
