import { generalPath } from "../general-path.js";
import { describeFailure, type Fault, type Property } from "./property.js";

export const forward: Property = ({ reader, olderReaders, artifact }) => {
  for (const older of olderReaders) {
    const { name, validator } = older.version;
    const fault = (path: string, what: string): Fault => ({
      kind: "forward",
      identity: `${name} ${generalPath(reader.space, path, true)}`,
      path,
      message: `Readers of ${name} are claimed to accept ${reader.version.name}, but ${what}`,
      fix: "Withdraw the claim (`forwardCompatible` or `accepts`), or make the change in a new major version.",
    });
    const [issue] = validator.issues(artifact, 1);
    if (issue)
      return fault(
        generalPath(reader.space, issue.path),
        `they reject this artifact at ${issue.path || "the root"}: ${issue.message}`,
      );
    const outcome = older.read(artifact);
    if (!outcome.ok && outcome.fault === "contract")
      return fault("", `their upgrader fails on this artifact: ${describeFailure(outcome)}`);
  }
  return undefined;
};
