import { isDeepStrictEqual } from "node:util";
import { jsonEqual } from "../../../json/equal.js";
import { isAtOrBelow, valueAt } from "../../../json/pointer.js";
import { isJsonObject, type JsonValue } from "../../../json/value.js";
import { UNDECLARED_NAMES } from "../../generate/objects.js";
import { isSimpler } from "../../generate/shrink.js";
import { declaredPart } from "../../space/declared.js";
import { isNamedBy, replaced, type Spot, spotAt, unwoundPath } from "../../space/spots.js";
import { type Difference, differences } from "../differences.js";
import { firstChange } from "../first-change.js";
import { minimize } from "../minimize.js";
import { blaming, describeValue } from "../properties/property.js";
import type { Reader, Run, Stage } from "../reader.js";
import type { Failure, Warn } from "../result.js";
import { doubtAbout } from "./doubts.js";
import { keptPart } from "./kept.js";
import { type ArtifactPair, simplerPairs } from "./pairs.js";

/** An artifact with what it normalizes to, and the part of that which counts as kept. */
export interface Normalization extends Run {
  readonly kept: JsonValue;
}

/** A difference that two results do not show, the step of the chain that loses it, and the path as that step sees it. */
interface Loss extends Pick<Difference, "spot" | "other"> {
  readonly culprit: { reader: Reader; path: string };
}

/** How many characters of a text go into its hash. */
const HASHED = 64;

/** Finds artifacts of one version that differ, but whose results do not. */
export class Losses {
  private readonly lostPaths: string[] = [];
  private readonly toleratedPaths: string[] = [];

  constructor(
    private readonly reader: Reader,
    private readonly warn: Warn,
  ) {}

  normalization(artifact: JsonValue, result: JsonValue): Normalization {
    return { artifact, result, kept: keptPart(this.reader, artifact, result, this.tolerate) };
  }

  /** The new losses among artifacts that differ in one place, shrunk. */
  *among(group: readonly Normalization[]): Iterable<Failure> {
    // A loss within a place that is lost already is most often the same fault.
    const isFresh = (spot: Spot) =>
      !this.lostPaths.some((lost) => isAtOrBelow(spot.path, lost) || isAtOrBelow(unwoundPath(spot), lost));
    for (const [a, b] of alikeIn(group)) {
      const loss = this.between(a, b, isFresh);
      if (loss === undefined) continue;
      this.lostPaths.push(loss.spot.path, unwoundPath(loss.spot));
      const failing = (pair: ArtifactPair): Failure | undefined => {
        const [x, y] = (isSimpler(pair[1], pair[0]) ? pair.toReversed() : pair).map((artifact) => {
          const outcome = this.reader.read(artifact);
          return outcome.ok && this.normalization(artifact, outcome.value);
        });
        if (!x || !y || !jsonEqual(x.kept, y.kept)) return undefined;
        const same = this.between(x, y, ({ path }) => path === loss.spot.path);
        return same && this.failure(x, y, same);
      };
      const start: ArtifactPair = [a.artifact, b.artifact];
      yield minimize(
        (pair) => simplerPairs(this.reader.space, pair),
        start,
        failing(start) ?? this.failure(a, b, loss),
        failing,
      );
    }
  }

  private readonly tolerate = (entry: Spot): void => {
    const path = unwoundPath(entry);
    // What lies within a free-form value has endless paths, and one warning says it for all.
    if (this.toleratedPaths.some((outer) => isAtOrBelow(path, outer))) return;
    this.toleratedPaths.push(path);
    const message = `The entries at ${path} are carried over, but the normalized schema only tolerates them. If readers need them, declare them there.`;
    this.warn({ kind: "undeclared-keys", path, message });
  };

  /** What is lost between two artifacts whose kept parts are alike, if it is at a wanted spot. */
  private between(a: Normalization, b: Normalization, isWanted: (spot: Spot) => boolean): Loss | undefined {
    const { reader } = this;
    const found = unexcused(reader, a.artifact, b.artifact);
    if (found.length === 0) return this.droppedKey(a, b, isWanted);
    const culprit =
      found.some(({ spot }) => isWanted(spot)) && culpritOf(reader.stages(a.artifact), reader.stages(b.artifact));
    if (!culprit) return undefined;
    const doubts = [];
    for (const difference of found) {
      const doubt = doubtAbout(difference, { reader, artifacts: [a.artifact, b.artifact], found, kept: a.kept });
      if (doubt === undefined) return isWanted(difference.spot) ? { ...difference, culprit } : undefined;
      doubts.push(doubt);
    }
    doubts.forEach(this.warn);
    return undefined;
  }

  /** An undeclared key is lost where `additionalProperties` invites it, and the next schema has room for it in that place. */
  private droppedKey(a: Run, b: Run, isWanted: (spot: Spot) => boolean): Loss | undefined {
    const { reader } = this;
    const { space, target, version } = reader;
    const place = jsonEqual(a.result, b.result) ? firstChange(a.artifact, b.artifact) : undefined;
    if (!place || !jsonEqual(declaredPart(space, a.artifact), declaredPart(space, b.artifact))) return undefined;
    const spot = spotAt(space, a.artifact, place);
    if (place.at(-1) === UNDECLARED_NAMES[0] && spot.above?.here.nodes.some((node) => node.additionalProperties)) {
      const [x, y] = [reader.step(a.artifact), reader.step(b.artifact)];
      const isDropped =
        x.ok && y.ok && jsonEqual(x.value, y.value) && isJsonObject(valueAt(x.value, place.slice(0, -1)));
      const other = valueAt(b.artifact, place) as JsonValue | undefined;
      if (isDropped && target.space.accepts(replaced(x.value, place, other ?? spot.value))) {
        const isLost = isWanted(spot) && !isExcused(reader, spot) && !isMergedByModel(reader, a.artifact, b.artifact);
        return isLost ? { spot, other, culprit: { reader, path: spot.path } } : undefined;
      }
    }
    // A model strips the keys that it does not declare on purpose.
    const message = "Keys that no schema declares are dropped. That loses data only if writers send such keys.";
    if (!version.model) this.warn({ kind: "undeclared-keys", path: "", message });
    return undefined;
  }

  private failure(a: Run, b: Run, { spot, other, culprit }: Loss): Failure {
    const path = spot.declared
      ? spot.path || "the root"
      : `the keys that its schema allows beside its own, such as ${spot.path}`;
    const [first, second] = [spot.value, other].map(describeValue);
    const [deed, remedy] = jsonEqual(a.result, b.result)
      ? [
          `loses ${path}: ${first} and ${first === second ? "another" : second} normalize to the same value.`,
          "Keep the difference",
        ]
      : [
          `leaves ${path} under a key that the normalized schema does not declare, so readers lose it.`,
          "Move it to a declared key",
        ];
    return {
      kind: "lossless",
      version: this.reader.version.name,
      artifact: a.artifact,
      other: b.artifact,
      path: spot.path,
      result: a.result,
      ...blaming(culprit.reader, deed),
      fix: `${remedy}, or declare \`loses: { ${JSON.stringify(culprit.path)}: "the reason" }\` on version ${culprit.reader.version.name}.`,
    };
  }
}

/** Pairs whose kept parts are equal. */
function* alikeIn(group: readonly Normalization[]): Iterable<[Normalization, Normalization]> {
  const seen = new Map<number, Normalization[]>();
  for (const member of group) {
    // Most groups are tiny, and their results differ early on: comparing them is cheaper than hashing them.
    const key = group.length > 4 ? hashOf(member.kept) : 0;
    const earlier = seen.get(key) ?? [];
    const alike = earlier.filter(({ kept }) => jsonEqual(kept, member.kept));
    // Absent may be like one value, but not like two: so the second of a class is compared with the rest as well.
    if (alike.length < 2) seen.set(key, [...earlier, member]);
    for (const other of alike) yield [other, member];
  }
}

/** The same for equal values, whatever the order of their keys. Of a long text it reads the end alone. */
function hashOf(value: JsonValue): number {
  let hash = 0;
  if (Array.isArray(value)) for (const item of value) hash = (Math.imul(hash + 1, 31) + hashOf(item)) | 0;
  else if (typeof value === "object" && value !== null) {
    for (const name of Object.keys(value)) hash ^= Math.imul(hashOf(name) | 1, hashOf(value[name] as JsonValue) + 1);
  } else {
    const text = String(value);
    hash = text.length;
    for (let index = Math.max(0, text.length - HASHED); index < text.length; index++)
      hash = (Math.imul(hash, 31) + text.charCodeAt(index)) | 0;
  }
  return hash;
}

/** The step that merges two artifacts, unless it declares that loss. */
function culpritOf(left: Stage[], right: Stage[]): Loss["culprit"] | undefined {
  let culprit: Loss["culprit"] | undefined;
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
