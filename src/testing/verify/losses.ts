import { isDeepStrictEqual } from "node:util";
import { jsonEqual } from "../../json/equal.js";
import { isAtOrBelow } from "../../json/pointer.js";
import type { JsonValue } from "../../json/value.js";
import { declaredPart } from "../space/declared.js";
import { isNamedBy, type Spot, unwoundPath } from "../space/spots.js";
import { type Difference, differences } from "./differences.js";
import { doubtAbout } from "./doubts.js";
import { keptPart } from "./kept.js";
import { describeValue, subjectOf, upgraderOf } from "./properties/property.js";
import type { Reader, Stage } from "./reader.js";
import type { Failure, Warn } from "./result.js";

/** An artifact with what it normalizes to. */
export interface Normalization {
  artifact: JsonValue;
  result: JsonValue;
  /** The part of the result that counts as kept, once it is worked out. */
  kept?: JsonValue;
}

/** How many characters of a text go into its hash. */
const HASHED = 64;

type Kept = Required<Normalization>;

/** The step of a chain that merges two artifacts, and the path as that step sees it. */
interface Culprit {
  reader: Reader;
  path: string;
}

/** Finds artifacts of one version that differ, but whose results do not. */
export class Losses {
  private readonly toleratedPaths: string[] = [];

  constructor(
    private readonly reader: Reader,
    private readonly warn: Warn,
    /** Told of each declared loss that excuses a pair. */
    private readonly use: (version: string, path: string) => void,
  ) {}

  /** The losses among artifacts that differ in one place, with at most one for each path. */
  among(group: readonly Normalization[], accept: (found: Difference[]) => boolean = () => true): Failure[] {
    const seen = new Map<number, Kept[][]>();
    const failures = new Map<string, Failure>();
    for (const member of group) {
      member.kept ??= keptPart(this.reader, member.artifact, member.result, (entry) => this.tolerated(entry));
      const each = member as Kept;
      // Most groups are tiny, and their results differ early on: comparing them is cheaper than hashing them.
      const key = group.length > 4 ? hashOf(each.kept) : 0;
      const classes = seen.get(key) ?? [];
      const alike = classes.find(([first]) => jsonEqual((first as Kept).kept, each.kept));
      if (alike === undefined) seen.set(key, [...classes, [each]]);
      // Absent may be like one value, but not like two: so the second of a class is compared with the rest as well.
      for (const earlier of alike?.slice(0, 2) ?? []) {
        const failure = this.between(
          earlier,
          each,
          (found) => !failures.has(found[0]?.spot.path ?? "") && accept(found),
        );
        if (failure && !failures.has(failure.path)) failures.set(failure.path, failure);
      }
      alike?.push(each);
    }
    return [...failures.values()];
  }

  private tolerated(entry: Spot): void {
    const path = unwoundPath(entry);
    // What lies within a free-form value has endless paths, and one warning says it for all.
    if (this.toleratedPaths.some((outer) => isAtOrBelow(path, outer))) return;
    this.toleratedPaths.push(path);
    const message = `The entries at ${path} are carried over, but the normalized schema only tolerates them. If readers need them, declare them there.`;
    this.warn({ kind: "undeclared-keys", path, message });
  }

  private between(a: Kept, b: Kept, accept: (found: Difference[]) => boolean): Failure | undefined {
    const { reader } = this;
    const sameResult = jsonEqual(a.result, b.result);
    const found = this.undeclared(reader, a.artifact, b.artifact);
    // A model strips the keys that it does not declare on purpose.
    if (
      found.length === 0 &&
      sameResult &&
      !reader.version.model &&
      onlyUndeclaredKeysDiffer(reader, a.artifact, b.artifact)
    ) {
      const message = "Keys that no schema declares are dropped. That loses data only if writers send such keys.";
      this.warn({ kind: "undeclared-keys", path: "", message });
    }
    if (found.length === 0 || !accept(found)) return undefined;
    const culprit = this.culprit(reader.stages(a.artifact), reader.stages(b.artifact));
    if (culprit === undefined) return undefined;
    const doubts = [];
    for (const difference of found) {
      const doubt = doubtAbout(difference, { reader, artifacts: [a.artifact, b.artifact], found, kept: a.kept });
      if (doubt === undefined) return this.failure(a, b, difference, culprit);
      doubts.push(doubt);
    }
    doubts.forEach(this.warn);
    return undefined;
  }

  private failure(a: Kept, b: Kept, { spot, other }: Difference, culprit: Culprit): Failure {
    const { reader } = this;
    const sameResult = jsonEqual(a.result, b.result);
    const path = spot.path || "the root";
    const values = [spot.value, other].map(describeValue);
    const declaration = `\`loses: { ${JSON.stringify(culprit.path)}: "the reason" }\` on version ${culprit.reader.version.name}`;
    return {
      kind: "lossless",
      version: reader.version.name,
      artifact: a.artifact,
      other: b.artifact,
      path: spot.path,
      result: a.result,
      ...upgraderOf(culprit.reader),
      message: sameResult
        ? `${subjectOf(culprit.reader)} loses ${path}: ${values[0]} and ${values[0] === values[1] ? "another" : values[1]} normalize to the same value.`
        : `${subjectOf(culprit.reader)} leaves ${path} under a key that the normalized schema does not declare, so readers lose it.`,
      fix: `${sameResult ? "Keep the difference" : "Move it to a declared key"}, or declare ${declaration}.`,
    };
  }

  /** The step that merges two artifacts, unless it declares that loss. */
  private culprit(left: Stage[], right: Stage[]): Culprit | undefined {
    let culprit: Culprit | undefined;
    for (const [index, { reader, input }] of left.entries()) {
      const other = right[index]?.input;
      if (other === undefined || differences(reader.space, input, other).length === 0) break;
      const [difference] = this.undeclared(reader, input, other);
      if (difference === undefined || isMergedByModel(reader, input, other)) return undefined;
      culprit = { reader, path: difference.spot.path };
    }
    return culprit;
  }

  /** The differences that the version does not declare lost. */
  private undeclared({ space, version, labelPaths, loses }: Reader, a: JsonValue, b: JsonValue): Difference[] {
    return differences(space, a, b, (spot) => {
      const declared = loses.find((path) => isNamedBy(path, spot));
      if (declared !== undefined) this.use(version.name, declared);
      return declared !== undefined || labelPaths.includes(spot.path);
    });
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

/** What a model's own transforms or defaults make alike, its function cannot tell apart. */
function isMergedByModel(reader: Reader, a: JsonValue, b: JsonValue): boolean {
  return reader.version.model !== undefined && isDeepStrictEqual(reader.parsed(a), reader.parsed(b));
}

function onlyUndeclaredKeysDiffer({ space }: Reader, a: JsonValue, b: JsonValue): boolean {
  return !jsonEqual(a, b) && jsonEqual(declaredPart(space, a), declaredPart(space, b));
}
