import { isDeepStrictEqual } from "node:util";
import { formatPointer } from "../../../json/pointer.js";
import { isPlainObject, type JsonValue } from "../../../json/value.js";
import { type Spot, spotAlong, unwoundPath } from "../../space/spots.js";
import { withLaterClock } from "../clock.js";
import { differences } from "../differences.js";
import { firstChange } from "../first-change.js";
import { COPY_FIRST, describeFailure, describeValue, type Fault, type Property } from "./property.js";

export const roundTrip: Property = ({ reader, outcome }) => {
  const { version, contract, normalized } = reader;
  if (!outcome.ok || !version.isEmittable || !version.chain.some(({ downgrade }) => downgrade)) return undefined;
  const result = outcome.value;
  const fault = (spot: Spot, what: string): Fault => ({
    kind: "round-trip",
    identity: unwoundPath(spot),
    path: spot.path,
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
    const spot = spotAlong(normalized, formatPointer(changed));
    return { ...fault(spot, "changes the value that the downgrader was handed."), fix: COPY_FIRST };
  }
  if (!emitted.ok) {
    const spot = spotAlong(reader.space, emitted.issues[0]?.path ?? "");
    return emitted.code === "refused" ? undefined : fault(spot, `fails: ${describeFailure(emitted)}`);
  }
  const again = reader.read(emitted.payload as JsonValue);
  if (!again.ok)
    return fault(spotAlong(normalized, ""), `gives an artifact that does not normalize: ${describeFailure(again)}`);
  const [change] = differences(normalized, result, again.value, ({ path }) => reader.labelPaths.includes(path));
  if (change === undefined || !reader.isSteady(emitted.payload as JsonValue)) return undefined;
  // A model fills in defaults and tidies values, so two inputs may be one value to the program, and one input two.
  const isSame = (output: () => unknown) => isDeepStrictEqual(handed, withLaterClock(output).result);
  if (
    contract.normalized.model &&
    (isSame(() => reader.outputOf(again.value)) || !isSame(() => reader.outputOf(result)))
  )
    return undefined;
  const { spot, other } = change;
  return fault(spot, `and normalizing it again turns ${describeValue(spot.value)} into ${describeValue(other)}.`);
};

function plainCopy(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(plainCopy);
  return isPlainObject(value)
    ? Object.fromEntries(Object.entries(value).map(([name, member]) => [name, plainCopy(member)]))
    : value;
}
