import { InputError } from "../../json/input-error.js";
import { CATALOGUE } from "../../report/catalogue.js";
import { explanation, ruleList } from "../../report/explanation.js";
import { defineCommand, EXIT } from "../command.js";
import { textOrJsonOption } from "../options.js";
import { print, printJson, stdoutPalette } from "../output.js";
import { suggestion } from "../suggest.js";

export default defineCommand({
  summary: "Describe a rule, or list them all",
  positionals: { rule: { describe: "A rule's id, as a finding shows it", optional: true } },
  options: { format: textOrJsonOption },
  examples: [
    ["schemaferry explain enum-narrowed", "Whom this change hurts, and what to do about it"],
    ["schemaferry explain", "Every rule, one a line"],
  ],
  run({ rule, format }) {
    const entries = [...CATALOGUE.values()];
    const entry = rule === undefined ? undefined : CATALOGUE.get(rule);
    if (rule !== undefined && !entry) {
      const hint = suggestion(rule, [...CATALOGUE.keys()]);
      throw new InputError(`Unknown rule "${rule}".${hint}\nTo list the rules: schemaferry explain`);
    }
    if (format === "json") printJson(entry ?? entries);
    else print(entry ? explanation(entry, stdoutPalette()) : ruleList(entries, stdoutPalette()));
    return EXIT.passed;
  },
});
