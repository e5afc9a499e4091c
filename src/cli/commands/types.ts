import { printable } from "../../report/printable.js";
import { openProject } from "../../workspace/settings/project.js";
import { writeTypes } from "../../workspace/types/index.js";
import { defineCommand, EXIT } from "../command.js";
import { print } from "../output.js";

export default defineCommand({
  summary: "Write TypeScript types for each version and the normalized form",
  details:
    "Writes migrations/TYPE.generated.ts, which types the contract's upgraders and results once it is part of the " +
    'TypeScript program: through "include" in tsconfig.json, or by import type {} from "./TYPE.generated.js" in the ' +
    "migration. From then on, check fails when the file is stale, and release keeps it fresh.",
  positionals: { types: { describe: "The types to write, by default all", variadic: true, optional: true } },
  options: {},
  examples: [
    ["schemaferry types", "Write the types of every contract"],
    ["schemaferry types research-report", "Write those of one"],
  ],
  async run({ types }) {
    for (const file of writeTypes(openProject(), types)) print(printable(`Wrote ${file}`));
    return EXIT.passed;
  },
});
