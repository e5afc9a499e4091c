import { parseJson } from "../../json/parse.js";
import { valueAt } from "../../json/pointer.js";
import type { JsonValue } from "../../json/value.js";
import { copyOf, replaced, type Spot, spotsOf } from "../space/spots.js";
import type { Losses, Normalization } from "./losses.js";
import { minimize, placeOfFailure } from "./minimize.js";
import { nearby } from "./nearby.js";
import { PROPERTIES } from "./properties/index.js";
import type { Fault, Property, Reading } from "./properties/property.js";
import type { Reader } from "./reader.js";
import type { Failure } from "./result.js";

/** After this many different faults in one version, more would only bury the first. */
const MOST_FAULTS = 12;

/** Holds the artifacts of one version to the properties, and keeps one shrunk failure for each fault. */
export class Trial {
  artifacts = 0;
  readonly refusals = new Map<string, number>();
  readonly failures = new Map<string, Failure>();
  private readonly faults = new Set<string>();

  constructor(
    readonly reader: Reader,
    readonly olderReaders: readonly Reader[],
    private readonly losses: Losses,
  ) {}

  get isFull(): boolean {
    return this.faults.size >= MOST_FAULTS;
  }

  /** Checks a valid artifact, and gives its result if it has one. Unless thorough, a result is all that is asked for. */
  examine(artifact: JsonValue, thoroughly = true): Normalization | undefined {
    const { ownLimits, limits } = this.reader.contract;
    // What the boundary turns away never meets an upgrader.
    if (ownLimits && !parseJson(JSON.stringify(artifact), limits).ok) return undefined;
    const reading = this.read(artifact);
    const { outcome } = reading;
    this.artifacts++;
    if (!outcome.ok && outcome.code === "refused") {
      const reason = outcome.issues[0]?.message ?? "";
      this.refusals.set(reason, (this.refusals.get(reason) ?? 0) + 1);
    }
    for (const property of thoroughly || !outcome.ok ? PROPERTIES : []) {
      const fault = property(reading);
      if (fault && this.isNew(`${fault.kind} ${fault.identity}`)) this.keepFault(property, fault, artifact);
    }
    return outcome.ok ? { artifact, result: outcome.value } : undefined;
  }

  /** Puts each of `values` at the spot, and looks for two that normalize alike. */
  vary(base: Normalization, spot: Spot, values: readonly (JsonValue | undefined)[], thoroughly: boolean): void {
    const group = this.variants(base.artifact, spot, values).flatMap(
      (variant) => this.examine(variant, thoroughly) ?? [],
    );
    if (group.length === 0) return;
    for (const loss of this.losses.among([base, ...group])) {
      if (this.isNew(`lossless ${loss.path}`)) this.keep(this.shrinkLoss(loss, spot));
    }
  }

  /** Looks for a loss between stored artifacts, which need not differ in just one place. */
  compare(stored: readonly Normalization[]): void {
    for (const loss of this.losses.among(stored, (found) => found.length === 1)) {
      if (this.isNew(`lossless ${loss.path}`)) this.keep(loss);
    }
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

  private keepFault(property: Property, first: Fault, start: JsonValue): void {
    const { space, version } = this.reader;
    const failing = (artifact: JsonValue) => {
      const fault = property(this.read(artifact));
      return fault?.identity === first.identity ? { ...fault, artifact } : undefined;
    };
    const { identity: _, ...shrunk } = minimize(space, start, { ...first, artifact: start }, failing);
    const path = shrunk.path ?? placeOfFailure(space, shrunk.artifact, (artifact) => failing(artifact) !== undefined);
    this.keep({ ...shrunk, version: version.name, path });
  }

  private shrinkLoss(loss: Failure, varied: Spot): Failure {
    const pair = [loss.artifact, loss.other].map(
      (artifact) => valueAt(artifact, varied.segments) as JsonValue | undefined,
    );
    const failing = (artifact: JsonValue): Failure | undefined => {
      for (const spot of spotsOf(this.reader.space, artifact)
        .filter(({ path }) => path === varied.path)
        .slice(0, 4)) {
        const values = [undefined, ...(spot.value === undefined ? [] : nearby(spot.space, spot.value)), ...pair];
        const group = [artifact, ...this.variants(artifact, spot, values)].flatMap((variant) => {
          const outcome = this.reader.read(variant);
          return outcome.ok ? { artifact: variant, result: outcome.value } : [];
        });
        const found = this.losses.among(group).find((each) => each.path === loss.path && each.artifact === artifact);
        if (found) return found;
      }
      return undefined;
    };
    return minimize(this.reader.space, loss.artifact, failing(loss.artifact) ?? loss, failing);
  }

  private keep(failure: Failure): void {
    const key = `${failure.kind} ${failure.path} ${failure.message}`;
    if (!this.failures.has(key)) this.failures.set(key, JSON.parse(JSON.stringify(failure)));
  }
}
