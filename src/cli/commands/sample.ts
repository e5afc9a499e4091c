import { once } from "node:events";
import { InputError } from "../../json/input-error.js";
import type { JsonValue } from "../../json/value.js";
import { printableJson } from "../../report/printable.js";
import type { Model } from "../../runtime/model.js";
import { isModel } from "../../schema/model.js";
import { compileSchema } from "../../schema/schema-set.js";
import { describeCoverage, describeGap } from "../../testing/cover/coverage.js";
import { DEFAULT_SEED } from "../../testing/defaults.js";
import { admittedBy } from "../../testing/generate/admitted.js";
import { openModel } from "../../workspace/migrations/model-argument.js";
import { loadSchema } from "../../workspace/schemas/argument.js";
import { openProject } from "../../workspace/settings/project.js";
import { defineCommand, EXIT } from "../command.js";
import { integerOption } from "../options.js";
import { printError } from "../output.js";
import { policyFrom, schemaOptions } from "../policy-options.js";

export default defineCommand({
  summary: "Print generated artifacts of a schema, one a line",
  details: "The same seed gives the same artifacts. A schema that no value satisfies is an error.",
  positionals: { schema: { describe: "A schema file, FILE#/$defs/Name or MODULE#Model" } },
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
    const project = openProject(policyFrom(args));
    const side = await openModel(args.schema, project);
    const schema = side ? compileSchema(side.model, side.set.options, args.schema) : loadSchema(args.schema, project);
    const model = side && isModel(side.model) ? (side.model as Model) : undefined;
    const { coveringSamples, randomSamples } = await import("../../testing/samples.js");
    if (!cover) {
      await printLines(randomSamples(schema, seed ?? DEFAULT_SEED, invalid, model), count ?? 10);
      return EXIT.passed;
    }
    const { artifacts, coverage } = coveringSamples(schema);
    const taken = artifacts.filter(admittedBy(model));
    await printLines(taken, taken.length);
    printError([`Covered ${describeCoverage(coverage)}.`, ...coverage.gaps.map(describeGap)].join("\n"));
    if (taken.length < artifacts.length)
      printError(`The model rejects ${artifacts.length - taken.length} of those artifacts, which are left out.`);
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
