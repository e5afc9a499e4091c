import { join } from "node:path";
import { accept } from "../../gate/accept.js";
import { printable } from "../../report/printable.js";
import { displayName } from "../../workspace/files/disk.js";
import { LOCK_FILE, openProject } from "../../workspace/settings/project.js";
import { defineCommand, EXIT } from "../command.js";
import { print } from "../output.js";

export default defineCommand({
  summary: "Waive a finding, with a reason",
  details:
    "The waiver goes into schemaferry.lock, for review with the change. Each fingerprint covers its finding " +
    "and no other, whether it is a break or undecided. A fingerprint that no finding has is refused: accept looks at the " +
    "last runs of check and diff here, and then checks the project against the main branch.",
  positionals: { fingerprint: { describe: "The twelve hex digits that a finding shows", variadic: true } },
  options: {
    reason: { type: "string", demandOption: true, describe: "Why the finding is acceptable" },
    expires: { type: "string", describe: "The last day on which the waiver holds, as YYYY-MM-DD in UTC" },
    against: { type: "string", describe: "The revision to look for the finding against, if not the main branch" },
  },
  examples: [['schemaferry accept 3f9a1c07be42 --reason "No writer ever sent it"', "Let one break pass"]],
  async run({ fingerprint: fingerprints, reason, expires, against }) {
    const waivers = fingerprints.map((each) => ({ accepted: each.toLowerCase(), reason, expires }));
    const roots = await accept(openProject(), waivers, against);
    const until = expires === undefined ? "" : ` until ${expires}`;
    const files = roots.map((root) => displayName(join(root, LOCK_FILE)));
    print(printable(`Accepted ${fingerprints.join(", ")}${until}, in ${files.join(" and ")}.`));
    return EXIT.passed;
  },
});
