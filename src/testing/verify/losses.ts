import { jsonEqual, jsonKey } from "../../json/equal.js";
import { parsePointer } from "../../json/pointer.js";
import type { JsonValue } from "../../json/value.js";
import { declaredPart } from "../space/declared.js";
import type { Spot } from "../space/spots.js";
import { type Difference, differences } from "./differences.js";
import { describeValue, subjectOf, upgraderOf } from "./properties/property.js";
import type { Reader, Stage } from "./reader.js";
import type { Failure, WarningKind } from "./result.js";

/** An artifact with what it normalizes to. */
export interface Normalization {
  artifact: JsonValue;
  result: JsonValue;
  /** The part of the result that the normalized schema declares, once it is worked out. */
  kept?: JsonValue;
}

export type Warn = (kind: WarningKind, path: string, message: string) => void;

const DOUBTS = {
  order: (path: string) =>
    `The order of the items at ${path} is lost. If it means nothing, say so with uniqueItems or in \`loses\`.`,
  "empty-object": (path: string) =>
    `An empty object at ${path} normalizes like an absent one. If they mean the same, give it "default": {}.`,
};

/** Finds artifacts of one version that differ, but whose results do not. */
export class Losses {
  constructor(
    private readonly reader: Reader,
    private readonly warn: Warn,
    /** Told of each declared loss that excuses a pair. */
    private readonly use: (version: string, path: string) => void,
  ) {}

  /** The losses among artifacts that differ in one place, with at most one for each path. */
  among(group: readonly Normalization[], accept: (found: Difference[]) => boolean = () => true): Failure[] {
    const seen = new Map<string, Normalization[]>();
    const failures = new Map<string, Failure>();
    for (const each of group) {
      each.kept ??= declaredPart(this.reader.normalized, each.result);
      // Most groups are tiny, and their results differ early on: comparing them is cheaper than spelling them out.
      const key = group.length > 4 ? jsonKey(each.kept) : "";
      const alike = seen.get(key) ?? [];
      const earlier = alike.find((other) => jsonEqual(other.kept as JsonValue, each.kept as JsonValue));
      const failure = earlier && this.between(earlier, each, accept);
      if (earlier === undefined) seen.set(key, [...alike, each]);
      if (failure && !failures.has(failure.path)) failures.set(failure.path, failure);
    }
    return [...failures.values()];
  }

  private between(a: Normalization, b: Normalization, accept: (found: Difference[]) => boolean): Failure | undefined {
    const { reader } = this;
    const sameResult = jsonEqual(a.result, b.result);
    const found = this.undeclared(reader, a.artifact, b.artifact);
    const [difference] = found;
    if (difference === undefined) {
      if (sameResult && onlyUndeclaredKeysDiffer(reader, a.artifact, b.artifact)) {
        this.warn(
          "undeclared-keys",
          "",
          "Keys that no schema declares are dropped. That loses data only if writers send such keys.",
        );
      }
      return undefined;
    }
    if (!accept(found)) return undefined;
    const culprit = this.culprit(reader.stages(a.artifact), reader.stages(b.artifact));
    if (culprit === undefined) return undefined;
    const { spot, other, kind } = found.find((each) => each.kind === "value") ?? difference;
    const path = spot.path || "the root";
    if (kind !== "value") {
      this.warn(kind, spot.path, DOUBTS[kind](path));
      return undefined;
    }
    const values = [spot.value, other].map(describeValue);
    const present = spot.value === undefined ? other : other === undefined ? spot.value : undefined;
    const isFilledIn =
      present !== undefined && sameResult && JSON.stringify(a.result).includes(JSON.stringify(present));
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
      fix: `${sameResult ? "Keep the difference" : "Move it to a declared key"}, or declare ${declaration}.${isFilledIn ? ` If leaving it out means ${describeValue(present)}, give it that "default" in the version's schema.` : ""}`,
    };
  }

  /** The step of the chain that merges the two, and the path as that step sees it. None, if it declares the loss. */
  private culprit(left: Stage[], right: Stage[]): { reader: Reader; path: string } | undefined {
    let culprit: { reader: Reader; path: string } | undefined;
    for (const [index, { reader, input }] of left.entries()) {
      const other = right[index]?.input;
      if (other === undefined || differences(reader.space, input, other).length === 0) break;
      const [difference] = this.undeclared(reader, input, other);
      if (difference === undefined) return undefined;
      culprit = { reader, path: difference.spot.path };
    }
    return culprit;
  }

  /** The differences that the version does not declare lost. */
  private undeclared({ space, version, labelPaths }: Reader, a: JsonValue, b: JsonValue): Difference[] {
    return differences(space, a, b, (spot) => {
      const declared = Object.keys(version.loses).find((path) => names(path, spot));
      if (declared !== undefined) this.use(version.name, declared);
      return declared !== undefined || labelPaths.includes(spot.path);
    });
  }
}

function names(path: string, { segments }: Spot): boolean {
  const steps = parsePointer(path) ?? [];
  return (
    steps.length === segments.length && steps.every((step, index) => step === "*" || step === String(segments[index]))
  );
}

function onlyUndeclaredKeysDiffer({ space }: Reader, a: JsonValue, b: JsonValue): boolean {
  return !jsonEqual(a, b) && jsonEqual(declaredPart(space, a), declaredPart(space, b));
}
