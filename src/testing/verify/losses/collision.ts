import { isDeepStrictEqual } from "node:util";
import { jsonEqual } from "../../../json/equal.js";
import { valueAt } from "../../../json/pointer.js";
import { isJsonObject, type JsonValue } from "../../../json/value.js";
import { UNDECLARED_NAMES } from "../../generate/objects.js";
import { declaredPart } from "../../space/declared.js";
import { isNamedBy, replaced, type Spot, spotAt } from "../../space/spots.js";
import { type Difference, differences } from "../differences.js";
import { firstChange } from "../first-change.js";
import { blaming, describeValue } from "../properties/property.js";
import type { Reader, Run, Stage } from "../reader.js";
import type { Failure, Warn } from "../result.js";
import { doubtAbout } from "./doubts.js";
import type { Normalization } from "./kept.js";

export interface Loss {
  readonly spot: Spot;
  readonly failure: Failure;
}

/** The step of a chain that merges two artifacts, and the path as that step sees it. */
interface Culprit {
  readonly reader: Reader;
  readonly path: string;
}

/** What is lost between two artifacts whose kept parts are equal, if it is at a wanted spot. A doubt is only a warning. */
export function lossBetween(
  reader: Reader,
  a: Normalization,
  b: Normalization,
  isWanted: (spot: Spot) => boolean,
  warn: Warn,
): Loss | undefined {
  const found = unexcused(reader, a.artifact, b.artifact);
  if (found.length === 0) {
    const key = droppedKey(reader, a, b, warn);
    return key && isWanted(key.spot) ? lossOf(reader, a, b, key, { reader, path: key.spot.path }) : undefined;
  }
  if (!found.some(({ spot }) => isWanted(spot))) return undefined;
  const culprit = culpritOf(reader.stages(a.artifact), reader.stages(b.artifact));
  if (culprit === undefined) return undefined;
  const doubts = [];
  for (const difference of found) {
    const doubt = doubtAbout(difference, { reader, artifacts: [a.artifact, b.artifact], found, kept: a.kept });
    if (doubt === undefined) return isWanted(difference.spot) ? lossOf(reader, a, b, difference, culprit) : undefined;
    doubts.push(doubt);
  }
  doubts.forEach(warn);
  return undefined;
}

/** An undeclared key is lost where `additionalProperties` invites it, and the next schema has room for it in that place. */
function droppedKey(reader: Reader, a: Run, b: Run, warn: Warn): Difference | undefined {
  const { space, target, version } = reader;
  const place = jsonEqual(a.result, b.result) ? firstChange(a.artifact, b.artifact) : undefined;
  if (!place || !jsonEqual(declaredPart(space, a.artifact), declaredPart(space, b.artifact))) return undefined;
  const [spot, other] = [spotAt(space, a.artifact, place), valueAt(b.artifact, place) as JsonValue | undefined];
  const isInvited = spot.above?.here.nodes.some((node) => node.additionalProperties);
  const [x, y] = isInvited ? [reader.step(a.artifact), reader.step(b.artifact)] : [];
  const isDropped = x?.ok && y?.ok && jsonEqual(x.value, y.value) && isJsonObject(valueAt(x.value, place.slice(0, -1)));
  if (isDropped && target.space.accepts(replaced(x.value, place, other ?? spot.value))) {
    // One name stands for all, so that one declaration covers them.
    const isLost = place.at(-1) === UNDECLARED_NAMES[0] && !isMergedByModel(reader, a.artifact, b.artifact);
    return isLost && !isExcused(reader, spot) ? { spot, other, kind: "value" } : undefined;
  }
  // A model strips the keys that it does not declare on purpose.
  const message = "Keys that no schema declares are dropped. That loses data only if writers send such keys.";
  if (!version.model) warn({ kind: "undeclared-keys", path: "", message });
  return undefined;
}

function lossOf({ version }: Reader, a: Run, b: Run, { spot, other }: Difference, culprit: Culprit): Loss {
  const place = spot.declared
    ? spot.path || "the root"
    : `the further keys that its schema allows, such as ${spot.path}`;
  const [first, second] = [spot.value, other].map(describeValue);
  const isMerged = jsonEqual(a.result, b.result);
  const deed = isMerged
    ? `loses ${place}: ${first} and ${first === second ? "another" : second} normalize to the same value.`
    : `leaves ${place} under a key that the normalized schema does not declare, so readers lose it.`;
  const declaration = `\`loses: { ${JSON.stringify(culprit.path)}: "the reason" }\` on version ${culprit.reader.version.name}`;
  const fix = `${isMerged ? "Keep the difference" : "Move it to a declared key"}, or declare ${declaration}.`;
  const shown = { artifact: a.artifact, other: b.artifact, path: spot.path, result: a.result };
  return {
    spot,
    failure: { kind: "lossless", version: version.name, ...shown, ...blaming(culprit.reader, deed), fix },
  };
}

/** The step that merges two artifacts, unless it declares that loss. */
function culpritOf(left: Stage[], right: Stage[]): Culprit | undefined {
  let culprit: Culprit | undefined;
  for (const [index, { reader, input }] of left.entries()) {
    const other = right[index]?.input;
    if (other === undefined || differences(reader.space, input, other).length === 0) break;
    const [difference] = unexcused(reader, input, other);
    if (difference === undefined || isMergedByModel(reader, input, other)) return undefined;
    culprit = { reader, path: difference.spot.path };
  }
  return culprit;
}

function unexcused(reader: Reader, a: JsonValue, b: JsonValue): Difference[] {
  return differences(reader.space, a, b, (spot) => isExcused(reader, spot));
}

/** Whether a spot is a label, or its version declares it lost. That declaration then counts as used. */
function isExcused({ loses, unusedLosses, labelPaths }: Reader, spot: Spot): boolean {
  const declared = loses.find((path) => isNamedBy(path, spot));
  if (declared !== undefined) unusedLosses.delete(declared);
  return declared !== undefined || labelPaths.includes(spot.path);
}

/** What a model's own transforms or defaults make alike, its function cannot tell apart. */
function isMergedByModel(reader: Reader, a: JsonValue, b: JsonValue): boolean {
  return reader.version.model !== undefined && isDeepStrictEqual(reader.parsed(a), reader.parsed(b));
}
