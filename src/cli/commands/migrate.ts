import { InputError } from "../../json/input-error.js";
import { migrateText, rejectionText } from "../../report/bulk.js";
import { printableJson } from "../../report/printable.js";
import { compileMigrations, migrationFiles } from "../../workspace/migrations/compile.js";
import { openProject } from "../../workspace/settings/project.js";
import { defineCommand, EXIT } from "../command.js";
import { textOrJsonOption } from "../options.js";
import { print, printError } from "../output.js";
import { ProgressBar } from "../progress.js";
import { storeFiles, storeOptions, storeRequestFrom } from "../store-options.js";

/** Where the run goes on past bad records, the rejects file has them all, and a log need not. */
const REJECTIONS_SHOWN = 100;

export default defineCommand({
  summary: "Rewrite stored artifacts as the newest version",
  details:
    "The rest of each record, and the order of records, stay as they are. It fails if a record is rejected. " +
    "The summary goes to standard error when the records go to standard output.",
  positionals: { files: storeFiles },
  options: {
    to: { type: "string", describe: "Write this version instead of the newest" },
    normalized: { type: "boolean", describe: "Write the normalized form in place of each artifact" },
    lossy: { type: "boolean", describe: "Let a downgrader leave out what the older version cannot hold" },
    out: {
      type: "string",
      alias: "o",
      describe: "Write to this file, or new folder, which appears whole or not at all",
    },
    "in-place": { type: "boolean", describe: "Replace the input files" },
    rejects: { type: "string", describe: "Add bad records to this file, exactly as they were read, and go on" },
    "dry-run": { type: "boolean", describe: "Report what would happen to every record, and write nothing" },
    ...storeOptions,
    format: textOrJsonOption,
  },
  examples: [
    [
      "schemaferry migrate reports.jsonl --out new.jsonl --rejects bad.jsonl",
      "Rewrite a file, and set bad records aside",
    ],
    ["schemaferry migrate store/ --in-place", "Rewrite every file of a folder"],
    [
      "schemaferry migrate rows.jsonl --pointer /doc --type order --assume-version 1.0.0",
      "Read bare documents inside rows",
    ],
  ],
  async run(args) {
    const { to, normalized, lossy, inPlace, rejects, dryRun } = args;
    const out = args.out === "-" || args.out === "/dev/stdout" ? undefined : args.out;
    if (inPlace && args.out !== undefined) throw new InputError("Give --in-place or --out, not both.");
    if (rejects === "-") throw new InputError("--rejects takes a file; /dev/stderr is standard error.");
    if (normalized && to !== undefined) throw new InputError("Give --normalized or --to, not both.");
    if (normalized && inPlace)
      throw new InputError("--normalized drops the envelopes, so it cannot replace the input. Use --out.");
    const store = storeRequestFrom(args);
    const project = openProject();
    // The compiler is a process of its own, and starts while the rest of the code loads.
    const [migrations, { migrate }] = await Promise.all([
      compileMigrations(migrationFiles(project.root)),
      import("../../bulk/migrate/migrate.js"),
    ]);

    const recordsToStdout = !dryRun && !inPlace && out === undefined;
    const bar = new ProgressBar();
    let rejections = 0;
    const summary = await migrate(project, migrations, {
      ...{ ...store, to, normalized, lossy, out, inPlace, rejects, dryRun },
      onProgress: recordsToStdout && process.stdout.isTTY ? undefined : bar.update,
      onReject(rejection) {
        bar.clear();
        if (dryRun || ++rejections <= REJECTIONS_SHOWN) printError(rejectionText(rejection));
        else if (rejections === REJECTIONS_SHOWN + 1)
          printError("More records are rejected; --dry-run gives the cause of each.");
      },
    }).finally(() => bar.clear());

    const report = args.format === "json" ? printableJson(summary, 2) : migrateText(summary, rejects);
    (recordsToStdout ? printError : print)(report);
    return summary.rejected > 0 ? EXIT.failed : EXIT.passed;
  },
});
