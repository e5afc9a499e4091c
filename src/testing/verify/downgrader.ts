import type { JsonValue } from "../../json/value.js";
import { cover } from "../cover/cover.js";
import { arbitraryOf } from "../generate/arbitrary.js";
import { seeded } from "../generate/random.js";
import { simpler } from "../generate/shrink.js";
import { copyOf } from "../space/spots.js";
import { generalPath } from "./general-path.js";
import { minimize } from "./minimize.js";
import { describeFailure } from "./properties/property.js";
import type { Reader } from "./reader.js";
import type { Warn } from "./result.js";

const RUNS = 50;

/** A round trip starts from an old artifact. This hands the downgrader the values that only newer writers make. */
export function checkDowngrader({ contract, version, space, normalized }: Reader, seed: number, warn: Warn): void {
  if (version.downgrade === undefined) return;
  const failing = (value: JsonValue) => {
    const emitted = contract.emit(version.name, copyOf(value));
    return !emitted.ok && emitted.fault === "contract" ? { value, emitted } : undefined;
  };
  const [arbitrary, random] = [arbitraryOf(normalized), seeded(seed)];
  const drawn = Array.from({ length: RUNS }, () => arbitrary.generate(random, undefined).value);
  for (const start of [...cover(normalized).artifacts, ...drawn]) {
    const found = failing(start);
    if (found === undefined) continue;
    const { value, emitted } = minimize((from) => simpler(normalized, from), start, found, failing);
    const message = `The downgrader neither writes nor refuses the normalized value ${JSON.stringify(value).slice(0, 300)}: ${describeFailure(emitted)}`;
    warn({ kind: "downgrade", path: generalPath(space, emitted.issues[0]?.path ?? ""), message });
    return;
  }
}
