import { MODES } from "../compat/policy.js";
import { DIALECT_NAMES } from "../schema/dialects.js";
import type { Policy } from "../workspace/settings/settings.js";
import { integerOption } from "./options.js";

/** For every command that reads schema files. Each wins over `schemaferry.json`. */
export const schemaOptions = {
  dialect: { describe: "The draft of schemas whose $schema is absent or unknown", choices: DIALECT_NAMES },
  formats: {
    describe: "Whether `format` rejects values (assert, the default) or only describes them",
    choices: ["assert", "annotate"],
  },
} as const;

/** For the commands that compare schemas. */
export const gateOptions = {
  mode: {
    describe: "Whose readers must keep working: new ones (backward, the default), old ones (forward) or both (full)",
    choices: MODES,
  },
  writers: {
    describe: "Whether writers send only the properties that they declare (the default), or any that they may",
    choices: ["declared", "any"],
  },
  "fail-on": {
    describe: "The mildest level that stops the gate: error (the default) or warning",
    choices: ["error", "warning"],
  },
  budget: integerOption("budget", "The solver's steps for one pair of schemas; raise it to decide more"),
  ...schemaOptions,
} as const;

/** Picks the policy out of a command's arguments. */
export function policyFrom({ mode, dialect, formats, writers, budget, failOn }: Policy): Policy {
  return { mode, dialect, formats, writers, budget, failOn };
}
