import { once } from "node:events";
import { InputError } from "../../json/input-error.js";
import type { JsonValue } from "../../json/value.js";
import { printableJson } from "../../report/printable.js";
import { describeCoverage, describeGap } from "../../testing/cover/coverage.js";
import { DEFAULT_SEED } from "../../testing/defaults.js";
import { loadSchema } from "../../workspace/schemas/argument.js";
import { openProject } from "../../workspace/settings/project.js";
import { defineCommand, EXIT } from "../command.js";
import { integerOption } from "../options.js";
import { printError } from "../output.js";
import { policyFrom, schemaOptions } from "../policy-options.js";

export default defineCommand({
  summary: "Print generated artifacts of a schema, one a line",
  details: "The same seed gives the same artifacts. A schema that no value satisfies is an error.",
  positionals: { schema: { describe: "A schema file, or FILE#/$defs/Name" } },
  options: {
    count: integerOption("count", "How many to print (10 by default)"),
    seed: integerOption("seed", `Which artifacts to draw (${DEFAULT_SEED} by default)`, 0),
    invalid: { type: "boolean", describe: "Print artifacts that only just fail the schema, each in one place" },
    cover: {
      type: "boolean",
      describe: "Print small artifacts that together visit every enum value, branch, optional property and bound",
    },
    ...schemaOptions,
  },
  examples: [
    ["schemaferry sample order.json --count 100 --seed 7", "A hundred valid orders"],
    ["schemaferry sample order.json --invalid", "Orders that a reader must reject"],
    ["schemaferry sample order.json --cover", "Orders that visit all of the schema"],
  ],
  async run(args) {
    const { count, seed, invalid = false, cover } = args;
    if (cover && (invalid || count !== undefined || seed !== undefined)) {
      throw new InputError(
        "--cover prints one fixed set of valid artifacts, so it takes no --count, --seed or --invalid.",
      );
    }
    const schema = loadSchema(args.schema, openProject(policyFrom(args)));
    const { coveringSamples, randomSamples } = await import("../../testing/samples.js");
    if (!cover) {
      await printLines(randomSamples(schema, seed ?? DEFAULT_SEED, invalid), count ?? 10);
      return EXIT.passed;
    }
    const { artifacts, coverage } = coveringSamples(schema);
    await printLines(artifacts, artifacts.length);
    printError([`Covered ${describeCoverage(coverage)}.`, ...coverage.gaps.map(describeGap)].join("\n"));
    return EXIT.passed;
  },
});

async function printLines(values: Iterable<JsonValue>, count: number): Promise<void> {
  let [text, left] = ["", count];
  for (const value of values) {
    text += `${printableJson(value)}\n`;
    if (--left > 0 && text.length < 2 ** 16) continue;
    if (!process.stdout.write(text)) await once(process.stdout, "drain");
    if (left === 0) return;
    text = "";
  }
}
