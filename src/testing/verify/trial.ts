import { parseJson } from "../../json/parse.js";
import type { JsonValue } from "../../json/value.js";
import { copyOf } from "../../json/value.js";
import { simpler } from "../generate/shrink.js";
import { replaced, type Spot } from "../space/spots.js";
import type { Normalization } from "./losses/kept.js";
import { Losses } from "./losses/losses.js";
import { minimize, placeOfFailure } from "./minimize.js";
import { forward } from "./properties/forward.js";
import { invariants } from "./properties/invariants.js";
import { normalizes } from "./properties/normalizes.js";
import type { Fault, Property, Reading } from "./properties/property.js";
import { pure } from "./properties/pure.js";
import { roundTrip } from "./properties/round-trip.js";
import type { Reader } from "./reader.js";
import type { Failure, Warn } from "./result.js";

/** The properties that one artifact can break. A loss takes two, and has its own search. */
const PROPERTIES: readonly Property[] = [normalizes, pure, roundTrip, invariants, forward];
/** After this many different faults in one version, more would only bury the first. */
const MOST_FAULTS = 12;

/** Holds the artifacts of one version to the properties, and keeps one shrunk failure for each fault. */
export class Trial {
  artifacts = 0;
  /** How many artifacts the version's model rejected. They do not count among the others. */
  turnedAway = 0;
  readonly refusals = new Map<string, number>();
  readonly failures = new Map<string, Failure>();
  private readonly faults = new Set<string>();
  private readonly losses: Losses;

  constructor(
    readonly reader: Reader,
    readonly warn: Warn,
  ) {
    this.losses = new Losses(reader, warn);
  }

  get isFull(): boolean {
    return this.faults.size >= MOST_FAULTS;
  }

  /** Checks a valid artifact, and gives its result if it has one. Unless thorough, a result is all that is asked for. */
  examine(artifact: JsonValue, thoroughly = true): Normalization | undefined {
    const { ownLimits, limits } = this.reader.contract;
    // What the boundary turns away never meets an upgrader.
    if (ownLimits && !parseJson(JSON.stringify(artifact), limits).ok) return undefined;
    const reading = this.read(artifact);
    if (reading === undefined) {
      this.turnedAway++;
      return undefined;
    }
    this.artifacts++;
    const { outcome } = reading;
    const reason = outcome.ok ? undefined : this.reader.refusalOf(artifact, outcome);
    if (reason !== undefined) this.refusals.set(reason, (this.refusals.get(reason) ?? 0) + 1);
    for (const property of thoroughly || !outcome.ok ? PROPERTIES : [])
      this.keepFault(property, property(reading), artifact);
    return outcome.ok ? this.losses.normalization(artifact, outcome.value) : undefined;
  }

  /** Puts each of `values` at the spot, and looks for two that normalize alike. */
  vary(base: Normalization, spot: Spot, values: Iterable<JsonValue | undefined>, thoroughly: boolean): void {
    const group = [base];
    for (const value of new Set(values)) {
      if (value === spot.value || (value === undefined && typeof spot.segments.at(-1) !== "string")) continue;
      const variant = replaced(base.artifact, spot.segments, value);
      const normalization = this.reader.space.accepts(variant) && this.examine(variant, thoroughly);
      if (normalization) group.push(normalization);
    }
    this.compare(group);
  }

  /** Looks for two artifacts of a group that normalize alike. */
  compare(group: readonly Normalization[]): void {
    for (const loss of this.isFull ? [] : this.losses.among(group))
      if (this.isNew(`lossless ${loss.path}`)) this.keep(loss);
  }

  /** If an artifact shows a new fault, shrinks it and keeps the failure. */
  keepFault(property: Property, first: Fault | undefined, start: JsonValue): void {
    if (first === undefined || !this.isNew(`${first.kind} ${first.identity}`)) return;
    const { space, version } = this.reader;
    const failing = (artifact: JsonValue) => {
      const reading = this.read(artifact);
      const fault = reading && property(reading);
      return fault?.kind === first.kind && fault.identity === first.identity ? { ...fault, artifact } : undefined;
    };
    const found = { ...first, artifact: start };
    const { identity: _, ...shrunk } = minimize((from) => simpler(space, from), start, found, failing);
    const path = shrunk.path ?? placeOfFailure(space, shrunk.artifact, (artifact) => failing(artifact) !== undefined);
    this.keep({ ...shrunk, version: version.name, path });
  }

  keep(failure: Failure): void {
    const key = `${failure.kind} ${failure.path} ${failure.message}`;
    if (!this.failures.has(key)) this.failures.set(key, JSON.parse(JSON.stringify(failure)));
  }

  /** Nothing, where the version's model rejects the artifact. */
  private read(artifact: JsonValue): Reading | undefined {
    const { reader } = this;
    const handed = copyOf(artifact);
    const outcome = reader.carry(handed);
    return !outcome.ok && outcome.code === "invalid_payload" ? undefined : { reader, artifact, handed, outcome };
  }

  private isNew(fault: string): boolean {
    return !this.isFull && this.faults.size < this.faults.add(fault).size;
  }
}
