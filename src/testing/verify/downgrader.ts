import type { JsonValue } from "../../json/value.js";
import { allOperations } from "../../operations/operation.js";
import type { ContractVersion } from "../../runtime/contract-version.js";
import { cover } from "../cover/cover.js";
import { admittedBy } from "../generate/admitted.js";
import { arbitraryOf } from "../generate/arbitrary.js";
import { seeded } from "../generate/random.js";
import { simpler } from "../generate/shrink.js";
import { generalPath } from "./general-path.js";
import { minimize } from "./minimize.js";
import { describeFailure } from "./properties/property.js";
import type { Reader } from "./reader.js";
import type { Warn } from "./result.js";

const RUNS = 50;

/** Whether someone wrote a function for the way back to a version. What operations bring is right by construction. */
export function hasOwnDowngrader({ downgrade, step }: ContractVersion): boolean {
  const hasCall = allOperations(step?.operations ?? []).some(({ op }) => op === "call");
  return downgrade !== undefined && (hasCall || downgrade !== step?.downgrade);
}

/** A round trip starts from an old artifact. This hands the downgrader the values that only newer writers make. */
export function checkDowngrader(reader: Reader, seed: number, warn: Warn): void {
  const { contract, version, space, normalized } = reader;
  if (!hasOwnDowngrader(version)) return;
  const isAdmitted = admittedBy(contract.normalized.model);
  const failing = (value: JsonValue) => {
    if (!isAdmitted(value)) return undefined;
    const emitted = contract.emit(version.name, reader.outputOf(value));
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
