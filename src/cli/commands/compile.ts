import { resolve } from "node:path";
import { writeCompiled } from "../../compile/compile.js";
import { InputError } from "../../json/input-error.js";
import { printable } from "../../report/printable.js";
import { openProject } from "../../workspace/settings/project.js";
import { defineCommand, EXIT } from "../command.js";
import { print } from "../output.js";

export default defineCommand({
  summary: "Write a contract or a registry as one ES module, with its types",
  details:
    "The module reads no schema, generates no code and does not import schemaferry. Its default export is the " +
    "contract, or for several types or none, a registry. The migrations are bundled into it, and the packages that " +
    "they import stay imports. From then on, check fails when the module is stale.",
  positionals: { types: { describe: "The types to compile, by default all", variadic: true, optional: true } },
  options: {
    out: { type: "string", alias: "o", describe: "The module to write, FILE.mjs. Its types go to FILE.d.mts" },
  },
  examples: [
    ["schemaferry compile research-report --out src/report.mjs", "Compile one contract"],
    ["schemaferry compile --out src/registry.mjs", "Compile a registry of all"],
  ],
  async run({ types = [], out }) {
    if (out === undefined) throw new InputError("Name the module to write, as in --out src/contract.mjs.");
    const files = await writeCompiled({ root: openProject().root, out: resolve(out), types });
    for (const file of files) print(printable(`Wrote ${file}`));
    return EXIT.passed;
  },
});
