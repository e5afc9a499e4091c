import Range from "semver/classes/range.js";
import { InputError } from "../json/input-error.js";

export function rangeOf(accepts: string): (version: string) => boolean {
  try {
    // To semver, an empty range allows everything.
    const range = new Range(accepts.trim() || "none");
    return (version) => range.test(version);
  } catch {
    throw new InputError(`"accepts" must be a semver range, such as "^1.2.0", and "${accepts}" is not`);
  }
}
