import { replayText } from "../../report/bulk.js";
import { openProject } from "../../workspace/settings/project.js";
import { defineCommand, EXIT } from "../command.js";
import { textOrJsonOption } from "../options.js";
import { print, printJson, stdoutPalette } from "../output.js";
import { policyFrom, schemaOptions } from "../policy-options.js";
import { ProgressBar } from "../progress.js";
import { storeFiles, storeOptions, storeRequestFrom } from "../store-options.js";

export default defineCommand({
  summary: "Count the stored artifacts that a proposed schema would reject",
  details: "It reads the payloads of envelopes, and bare documents, and fails if any is invalid or cannot be read.",
  positionals: { schema: { describe: "A schema file, FILE#/pointer, or MODULE#Model" }, files: storeFiles },
  options: { ...storeOptions, format: textOrJsonOption, ...schemaOptions },
  examples: [
    ["schemaferry replay schemas/order/next.json orders.jsonl.gz", "See what the next version would reject"],
    ["schemaferry replay order.schema.json logs/ --pointer /body", "Read documents inside log records"],
  ],
  async run(args) {
    const store = storeRequestFrom(args);
    const { replay } = await import("../../bulk/replay/replay.js");
    const bar = new ProgressBar();
    const request = { ...store, onProgress: bar.update };
    const report = await replay(openProject(policyFrom(args)), args.schema, request).finally(() => bar.clear());
    if (args.format === "json") printJson(report);
    else print(replayText(report, stdoutPalette()));
    return report.failed + report.unreadable > 0 ? EXIT.failed : EXIT.passed;
  },
});
