import type { JsonValue } from "../../../json/value.js";
import { copyOf } from "../../space/spots.js";
import { differences } from "../differences.js";
import { generalPath } from "../general-path.js";
import { describeFailure, describeValue, type Fault, type Property } from "./property.js";

export const roundTrip: Property = ({ reader, outcome }) => {
  const { version, contract } = reader;
  if (!outcome.ok || !version.isEmittable || !version.chain.some(({ downgrade }) => downgrade)) return undefined;
  const result = outcome.value;
  const fault = (path: string, what: string): Fault => ({
    kind: "round-trip",
    identity: path,
    path,
    result,
    message: `Emitting the result as ${version.name} ${what}`,
    fix: "Make the downgrader undo what the upgrader does.",
  });

  const emitted = contract.emit(version.name, copyOf(result));
  if (!emitted.ok)
    return emitted.code === "refused"
      ? undefined
      : fault(generalPath(reader.space, emitted.issues[0]?.path ?? ""), `fails: ${describeFailure(emitted)}`);
  const again = reader.read(emitted.payload as JsonValue);
  if (!again.ok) return fault("", `gives an artifact that does not normalize: ${describeFailure(again)}`);
  const [change] = differences(reader.normalized, result, again.value, ({ path }) => reader.labelPaths.includes(path));
  return (
    change &&
    fault(
      change.spot.path,
      `and normalizing it again turns ${describeValue(change.spot.value)} into ${describeValue(change.other)}.`,
    )
  );
};
