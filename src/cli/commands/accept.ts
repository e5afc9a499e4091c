import { join } from "node:path";
import { displayName } from "../../project/files/disk.js";
import { acceptFinding } from "../../project/lock/waivers.js";
import { LOCK_FILE, openProject } from "../../project/settings/project.js";
import { printable } from "../../report/printable.js";
import { defineCommand, EXIT } from "../command.js";
import { print } from "../output.js";

export default defineCommand({
  summary: "Waive one finding, with a reason",
  details:
    "The waiver goes into schemaferry.lock, for review with the change. It covers the finding with this fingerprint " +
    "and no other, whether it is a break or undecided.",
  positionals: { fingerprint: { describe: "The twelve hex digits that the finding shows" } },
  options: {
    reason: { type: "string", demandOption: true, describe: "Why the finding is acceptable" },
    expires: { type: "string", describe: "The last day on which the waiver holds, as YYYY-MM-DD in UTC" },
  },
  examples: [['schemaferry accept 3f9a1c07be42 --reason "No writer ever sent it"', "Let one break pass"]],
  async run({ fingerprint, reason, expires }) {
    const { root } = openProject();
    await acceptFinding(root, { accepted: fingerprint.toLowerCase(), reason, expires });
    const until = expires === undefined ? "" : ` until ${expires}`;
    print(printable(`Accepted ${fingerprint}${until}, in ${displayName(join(root, LOCK_FILE))}.`));
    return EXIT.passed;
  },
});
