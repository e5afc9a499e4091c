import type { JsonValue } from "../../json/value.js";
import { cover } from "../cover/cover.js";
import { admittedBy } from "../generate/admitted.js";
import { samplerOf } from "../generate/find.js";
import { seeded } from "../generate/random.js";
import { simpler } from "../generate/shrink.js";
import { spotAlong } from "../space/spots.js";
import { minimize } from "./minimize.js";
import { describeFailure } from "./properties/property.js";
import { functionsOf } from "./reader.js";
import type { Trial } from "./trial.js";

const RUNS = 50;

/** A round trip starts from an old artifact. This hands the downgrader the values that only newer writers make. */
export function checkDowngrader({ reader, warn }: Trial, seed: number): void {
  const { contract, version, space, normalized } = reader;
  if (functionsOf(version, "downgrade").length === 0) return;
  const isAdmitted = admittedBy(contract.normalized.model);
  const failing = (value: JsonValue) => {
    if (!isAdmitted(value)) return undefined;
    const emitted = contract.emit(version.name, reader.outputOf(value));
    return !emitted.ok && emitted.fault === "contract" ? { value, emitted } : undefined;
  };
  const [sample, random] = [samplerOf(normalized), seeded(seed)];
  const drawn = Array.from({ length: RUNS }, () => sample(random));
  for (const start of [...cover(normalized).artifacts, ...drawn]) {
    const found = failing(start);
    if (found === undefined) continue;
    const { value, emitted } = minimize((from) => simpler(normalized, from), start, found, failing);
    const message = `The downgrader neither writes nor refuses the normalized value ${JSON.stringify(value).slice(0, 300)}: ${describeFailure(emitted)}`;
    warn({ kind: "downgrade", path: spotAlong(space, emitted.issues[0]?.path ?? "").path, message });
    return;
  }
}
