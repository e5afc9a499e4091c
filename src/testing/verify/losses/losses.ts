import { jsonEqual } from "../../../json/equal.js";
import { isAtOrBelow } from "../../../json/pointer.js";
import type { JsonValue } from "../../../json/value.js";
import { isSimpler } from "../../generate/shrink.js";
import { type Spot, unwoundPath } from "../../space/spots.js";
import { minimize } from "../minimize.js";
import type { Reader } from "../reader.js";
import type { Failure, Warn } from "../result.js";
import { type Loss, lossBetween } from "./collision.js";
import { keptPart, type Normalization, normalizationOf } from "./kept.js";
import { type ArtifactPair, simplerPairs } from "./pairs.js";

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
    const { reader, warn, lostPaths } = this;
    // A loss within a place that is lost already is most often the same fault.
    const isFresh = (spot: Spot) =>
      !lostPaths.some((lost) => isAtOrBelow(spot.path, lost) || isAtOrBelow(unwoundPath(spot), lost));
    for (const [a, b] of alikeIn(group)) {
      const loss = lossBetween(reader, a, b, isFresh, warn);
      if (loss === undefined) continue;
      lostPaths.push(loss.spot.path, unwoundPath(loss.spot));
      const failing = (pair: ArtifactPair): Loss | undefined => {
        const simplerFirst = isSimpler(pair[1], pair[0]) ? pair.toReversed() : pair;
        const [x, y] = simplerFirst.map((artifact) => normalizationOf(reader, artifact));
        const isSame = ({ path }: Spot) => path === loss.spot.path;
        return x && y && jsonEqual(x.kept, y.kept) ? lossBetween(reader, x, y, isSame, warn) : undefined;
      };
      const start: ArtifactPair = [a.artifact, b.artifact];
      yield minimize((pair) => simplerPairs(reader.space, pair), start, failing(start) ?? loss, failing).failure;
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
