import { fingerprintsIn, rememberRun } from "../../gate/recent.js";
import { InputError } from "../../json/input-error.js";
import type { Ask } from "../../release/upgrade/settle.js";
import { openProject } from "../../workspace/settings/project.js";
import { defineCommand } from "../command.js";
import { gateOptions, policyFrom } from "../policy-options.js";
import { onTerminal, withAnswers } from "../questions.js";
import { printOutcome } from "../reporting.js";

export default defineCommand({
  summary: "Number a type's next version and freeze it, or retire a version",
  details:
    "It numbers schemas/TYPE/next.json, or the type's edited model, and adds it to the contract. For a major it writes " +
    "the upgrader, and asks what the schemas do not settle; with no terminal, each question becomes a todo. It freezes " +
    "the version once the check passes; until then it exits 1, and you run it again.",
  positionals: {
    type: { describe: "A folder of schemas/" },
    version: {
      describe: "The new version. By default the least that the change needs; a date must be given",
      optional: true,
    },
  },
  options: {
    model: { type: "string", describe: "The new version's model, as MODULE#Name, where it is not the last one edited" },
    answer: {
      type: "string",
      describe: "Answer the open questions by number, in order, as in 2,1",
      coerce(typed: string): number[] {
        if (/^[1-9]\d*(,[1-9]\d*)*$/.test(typed)) return typed.split(",").map(Number);
        throw new InputError(`--answer takes the numbers of answers, as in 2,1, not "${typed}".`);
      },
    },
    keep: { type: "boolean", describe: "Keep next.json, with its references to shared files, as the next draft" },
    contract: {
      type: "boolean",
      describe: "Give a type with no contract one now; --no-contract keeps to schemas alone, even for a major",
    },
    renumber: {
      type: "string",
      describe: "Move this branch's new versions past those that this revision has, instead of releasing one",
    },
    retire: { type: "string", describe: "Stop supporting this version, instead of releasing one" },
    reason: { type: "string", describe: "Why the version is retired" },
    ...gateOptions,
  },
  examples: [
    ["schemaferry release order", "Release schemas/order/next.json"],
    ["schemaferry release order --renumber origin/main", "Another branch released this number first"],
    ['schemaferry release order --retire 1.0.0 --reason "All stored orders are migrated"', "Retire a version"],
  ],
  async run(args) {
    const { type, version, keep, contract, model, reason, answer } = args;
    const project = openProject(policyFrom(args));
    if (answer && (args.renumber ?? args.retire)) throw new InputError("--answer goes with a release alone.");
    if (args.renumber !== undefined) {
      if (args.retire !== undefined) throw new InputError("Renumber and retire in two commands.");
      const { renumber } = await import("../../release/renumber.js");
      return printOutcome(await renumber(project, type, args.renumber, version));
    }
    if (args.retire !== undefined) {
      if (version !== undefined) throw new InputError("Release and retire in two commands.");
      const { retire } = await import("../../release/retire.js");
      return printOutcome(await retire(project, type, args.retire, reason));
    }
    if (reason !== undefined) throw new InputError("--reason goes with --retire.");
    const { release } = await import("../../release/release.js");
    const work = (ask?: Ask) => release(project, { type, version, keep, contract, model, ask });
    const outcome = await (answer ? withAnswers(answer, work) : onTerminal(work));
    // No `check` compares an edited model as a draft, so only this tells `accept` of those findings.
    if (outcome.report) rememberRun(["release", type], { [project.root]: fingerprintsIn(outcome.report) });
    return printOutcome(outcome);
  },
});
