import { spotAlong, unwoundPath } from "../../space/spots.js";
import { describeFailure, type Property } from "./property.js";

export const forward: Property = ({ reader, artifact }) => {
  for (const older of reader.olderReaders) {
    const { name, validator } = older.version;
    const [issue] = validator.issues(artifact, 1);
    const outcome = issue ? undefined : older.read(artifact);
    const problem = issue
      ? `they reject this artifact at ${issue.path || "the root"}: ${issue.message}`
      : outcome?.ok === false &&
        outcome.fault === "contract" &&
        `their upgrader fails on this artifact: ${describeFailure(outcome)}`;
    if (!problem) continue;
    const spot = spotAlong(reader.space, issue?.path ?? "");
    const message = `Readers of ${name} are claimed to accept ${reader.version.name}, but ${problem}`;
    const fix = "Withdraw the claim (`forwardCompatible` or `accepts`), or make the change in a new major version.";
    return { kind: "forward", identity: `${name} ${unwoundPath(spot)}`, path: spot.path, message, fix };
  }
  return undefined;
};
