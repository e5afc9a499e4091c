import { parseJson } from "../../json/parse.js";
import { isAtOrBelow } from "../../json/pointer.js";
import type { JsonValue } from "../../json/value.js";
import { isSimpler, simpler } from "../generate/shrink.js";
import { copyOf, replaced, type Spot, unwoundPath } from "../space/spots.js";
import { generalPath } from "./general-path.js";
import type { Losses, Normalization } from "./losses.js";
import { minimize, placeOfFailure } from "./minimize.js";
import { type ArtifactPair, simplerPairs } from "./pairs.js";
import { PROPERTIES } from "./properties/index.js";
import type { Fault, Property, Reading } from "./properties/property.js";
import type { Reader } from "./reader.js";
import type { Failure } from "./result.js";

/** After this many different faults in one version, more would only bury the first. */
const MOST_FAULTS = 12;

const nameOf = ({ kind, identity }: Fault): string => `${kind} ${identity}`;
const isTurnedAway = ({ outcome }: Reading): boolean => !outcome.ok && outcome.code === "invalid_payload";

/** Holds the artifacts of one version to the properties, and keeps one shrunk failure for each fault. */
export class Trial {
  artifacts = 0;
  /** How many artifacts the version's model rejected. They do not count among the others. */
  turnedAway = 0;
  readonly refusals = new Map<string, number>();
  readonly failures = new Map<string, Failure>();
  private readonly faults = new Set<string>();
  private readonly lostPaths: string[] = [];

  constructor(
    readonly reader: Reader,
    readonly olderReaders: readonly Reader[],
    private readonly losses: Losses,
  ) {}

  get isFull(): boolean {
    return this.faults.size >= MOST_FAULTS;
  }

  /**
   * Checks a valid artifact, and gives its result if it has one. Unless thorough, a result is all that is asked for.
   * `narrow` gives a smaller artifact that still shows a new fault.
   */
  examine(artifact: JsonValue, thoroughly = true, narrow?: () => JsonValue): Normalization | undefined {
    const { ownLimits, limits } = this.reader.contract;
    // What the boundary turns away never meets an upgrader.
    if (ownLimits && !parseJson(JSON.stringify(artifact), limits).ok) return undefined;
    const reading = this.read(artifact);
    const { outcome } = reading;
    if (isTurnedAway(reading)) {
      this.turnedAway++;
      return undefined;
    }
    this.artifacts++;
    const reason = outcome.ok ? undefined : this.reader.refusalOf(artifact, outcome);
    if (reason !== undefined) this.refusals.set(reason, (this.refusals.get(reason) ?? 0) + 1);
    const found = thoroughly || !outcome.ok ? this.newFaults(reading) : [];
    if (found.length > 0 && narrow) this.examine(narrow());
    for (const [property, fault] of found) if (this.isNew(nameOf(fault))) this.keepFault(property, fault, artifact);
    return outcome.ok ? { artifact, result: outcome.value } : undefined;
  }

  showsNewFault(artifact: JsonValue): boolean {
    return this.newFaults(this.read(artifact)).length > 0;
  }

  /** Puts each of `values` at the spot, and looks for two that normalize alike. */
  vary(base: Normalization, spot: Spot, values: readonly (JsonValue | undefined)[], thoroughly: boolean): void {
    const group = this.variants(base.artifact, spot, values).flatMap(
      (variant) => this.examine(variant, thoroughly) ?? [],
    );
    if (group.length > 0) this.compare([base, ...group]);
  }

  private newFaults(reading: Reading): [Property, Fault][] {
    return (isTurnedAway(reading) ? [] : PROPERTIES).flatMap((property) => {
      const fault = property(reading);
      return fault && !this.faults.has(nameOf(fault)) ? [[property, fault]] : [];
    });
  }

  private read(artifact: JsonValue): Reading {
    const { reader, olderReaders } = this;
    const handed = copyOf(artifact);
    return { reader, olderReaders, artifact, handed, outcome: reader.carry(handed) };
  }

  private variants(artifact: JsonValue, spot: Spot, values: readonly (JsonValue | undefined)[]): JsonValue[] {
    return [...new Set(values)]
      .filter((value) => value !== spot.value && (value !== undefined || typeof spot.segments.at(-1) === "string"))
      .map((value) => replaced(artifact, spot.segments, value))
      .filter((variant) => this.reader.space.accepts(variant));
  }

  private isNew(fault: string): boolean {
    return !this.isFull && this.faults.size < this.faults.add(fault).size;
  }

  /** Shrinks an artifact that breaks a property, and keeps the failure. */
  keepFault(property: Property, first: Fault, start: JsonValue): void {
    const { space, version } = this.reader;
    const failing = (artifact: JsonValue) => {
      const reading = this.read(artifact);
      const fault = isTurnedAway(reading) ? undefined : property(reading);
      return fault?.identity === first.identity ? { ...fault, artifact } : undefined;
    };
    const { identity: _, ...shrunk } = minimize(
      (from) => simpler(space, from),
      start,
      { ...first, artifact: start },
      failing,
    );
    const path = shrunk.path ?? placeOfFailure(space, shrunk.artifact, (artifact) => failing(artifact) !== undefined);
    this.keep({ ...shrunk, version: version.name, path });
  }

  /** A loss within a place that is lost already is most often the same fault. */
  private isFresh(path: string): boolean {
    return !this.lostPaths.some((lost) => isAtOrBelow(path, lost));
  }

  /** Looks for two artifacts of a group that normalize alike. */
  compare(group: readonly Normalization[]): void {
    const { reader, losses } = this;
    const isNewPlace = (spot: Spot) => this.isFresh(spot.path) && this.isFresh(unwoundPath(spot));
    for (const loss of losses.among(group, (found) => found.some(({ spot }) => isNewPlace(spot)))) {
      if (
        !this.isFresh(loss.path) ||
        !this.isFresh(generalPath(reader.space, loss.path, true)) ||
        !this.isNew(`lossless ${loss.path}`)
      )
        continue;
      this.lostPaths.push(loss.path, generalPath(reader.space, loss.path, true));
      const failing = (pair: ArtifactPair): Failure | undefined => {
        const simplerFirst = isSimpler(pair[1], pair[0]) ? pair.toReversed() : pair;
        const results = simplerFirst.flatMap((artifact) => {
          const outcome = reader.read(artifact);
          return outcome.ok ? { artifact, result: outcome.value } : [];
        });
        return losses.among(results).find(({ path }) => path === loss.path);
      };
      const start: ArtifactPair = [loss.artifact, loss.other as JsonValue];
      this.keep(minimize((pair) => simplerPairs(reader.space, pair), start, failing(start) ?? loss, failing));
    }
  }

  keep(failure: Failure): void {
    const key = `${failure.kind} ${failure.path} ${failure.message}`;
    if (!this.failures.has(key)) this.failures.set(key, JSON.parse(JSON.stringify(failure)));
  }
}
