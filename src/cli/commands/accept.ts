import { join } from "node:path";
import { acceptFinding } from "../../gate/waivers.js";
import { printable } from "../../report/printable.js";
import { displayName } from "../../workspace/files/disk.js";
import { LOCK_FILE, openProject } from "../../workspace/settings/project.js";
import { defineCommand, EXIT } from "../command.js";
import { print } from "../output.js";

export default defineCommand({
  summary: "Waive a finding, with a reason",
  details:
    "The waiver goes into schemaferry.lock, for review with the change. Each fingerprint covers its finding " +
    "and no other, whether it is a break or undecided.",
  positionals: { fingerprint: { describe: "The twelve hex digits that a finding shows", variadic: true } },
  options: {
    reason: { type: "string", demandOption: true, describe: "Why the finding is acceptable" },
    expires: { type: "string", describe: "The last day on which the waiver holds, as YYYY-MM-DD in UTC" },
  },
  examples: [['schemaferry accept 3f9a1c07be42 --reason "No writer ever sent it"', "Let one break pass"]],
  async run({ fingerprint: fingerprints, reason, expires }) {
    const { root } = openProject();
    await acceptFinding(root, ...fingerprints.map((each) => ({ accepted: each.toLowerCase(), reason, expires })));
    const until = expires === undefined ? "" : ` until ${expires}`;
    print(printable(`Accepted ${fingerprints.join(", ")}${until}, in ${displayName(join(root, LOCK_FILE))}.`));
    return EXIT.passed;
  },
});
