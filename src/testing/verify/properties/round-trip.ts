import { isDeepStrictEqual } from "node:util";
import { formatPointer } from "../../../json/pointer.js";
import type { JsonValue } from "../../../json/value.js";
import { isPlainObject } from "../../../schema/model.js";
import { withLaterClock } from "../clock.js";
import { differences } from "../differences.js";
import { firstChange } from "../first-change.js";
import { generalPath } from "../general-path.js";
import { COPY_FIRST, describeFailure, describeValue, type Fault, type Property } from "./property.js";

export const roundTrip: Property = ({ reader, outcome }) => {
  const { version, contract } = reader;
  if (!outcome.ok || !version.isEmittable || !version.chain.some(({ downgrade }) => downgrade)) return undefined;
  const result = outcome.value;
  const fault = (path: string, what: string): Fault => ({
    kind: "round-trip",
    identity: generalPath(reader.normalized, path, true),
    path,
    result,
    message: `Emitting the result as ${version.name} ${what}`,
    fix: "Make the downgrader undo what the upgrader does.",
  });

  const handed = reader.outputOf(result);
  // A model's output may hold anything, and no two need be alike, so only its plain parts are copied.
  const spare = plainCopy(handed);
  const emitted = contract.emit(version.name, handed);
  const changed = firstChange(spare, handed);
  if (changed) {
    const path = generalPath(reader.normalized, formatPointer(changed));
    return { ...fault(path, "changes the value that the downgrader was handed."), fix: COPY_FIRST };
  }
  if (!emitted.ok)
    return emitted.code === "refused"
      ? undefined
      : fault(generalPath(reader.space, emitted.issues[0]?.path ?? ""), `fails: ${describeFailure(emitted)}`);
  const again = reader.read(emitted.payload as JsonValue);
  if (!again.ok) return fault("", `gives an artifact that does not normalize: ${describeFailure(again)}`);
  // A model fills in defaults and tidies values, so two inputs may be one value to the program.
  if (contract.normalized.model && isDeepStrictEqual(handed, reader.outputOf(again.value))) return undefined;
  if (contract.normalized.model && !isDeepStrictEqual(handed, withLaterClock(() => reader.outputOf(result)).result))
    return undefined;
  if (!reader.isSteady(emitted.payload as JsonValue)) return undefined;
  const [change] = differences(reader.normalized, result, again.value, ({ path }) => reader.labelPaths.includes(path));
  return (
    change &&
    fault(
      change.spot.path,
      `and normalizing it again turns ${describeValue(change.spot.value)} into ${describeValue(change.other)}.`,
    )
  );
};

function plainCopy(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(plainCopy);
  return isPlainObject(value)
    ? Object.fromEntries(Object.entries(value).map(([name, member]) => [name, plainCopy(member)]))
    : value;
}
