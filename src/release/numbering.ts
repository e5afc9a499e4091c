import type { Bump } from "../compat/change.js";
import { bumpFor, largestBump } from "../compat/policy.js";
import type { GatedComparison } from "../gate/report.js";
import { InputError } from "../json/input-error.js";
import {
  bumpBetween,
  compareVersions,
  nextVersion,
  parseVersion,
  SPELLING_EXAMPLES,
  type Version,
} from "../runtime/version.js";
import type { TypeFolder } from "../workspace/layout.js";

export function versionFrom(text: string): Version {
  const version = parseVersion(text);
  if (version === undefined) throw new InputError(`"${text}" is not a version such as ${SPELLING_EXAMPLES}.`);
  return version;
}

/** Whether the later version may reject what the earlier accepts: as a new major, or as a SchemaVer REVISION. */
export function mayBreak(earlier: Version, later: Version): boolean {
  return later.major !== earlier.major || (later.spelling === "schemaver" && later.numbers[1] !== earlier.numbers[1]);
}

/** What `next` needs, from its comparisons with the newest major. A waived break needs no more than a minor. */
export function neededBump(comparisons: readonly GatedComparison[], newest: string): Bump {
  return largestBump(
    comparisons.map(({ status, changes, kind, bump, versions }): Bump => {
      if (status !== "pass") return "major";
      if (versions?.old !== newest) return "none";
      if (bump !== "major") return bump;
      return largestBump(["minor", bumpFor({ kind, changes: changes.filter(({ effect }) => effect !== "waived") })]);
    }),
  );
}

/** The number for `next`. It follows retired versions too, so that no number is used twice. */
export function numberFor({ type, versions, retired }: TypeFolder, bump: Bump, given: string | undefined): Version {
  const used = [...versions.map(({ version }) => version), ...[...retired].flatMap((text) => parseVersion(text) ?? [])];
  const last = used.sort(compareVersions).at(-1);
  if (last === undefined) return versionFrom(given ?? "1.0.0");
  if (given === undefined) {
    if (bump === "none")
      throw new InputError(`The next version of ${type} is the same as ${last.text}. Edit it first.`);
    const text = nextVersion(last, bump);
    if (text !== undefined) return versionFrom(text);
    const today = new Date().toISOString().slice(0, 10);
    throw new InputError(`The versions of ${type} are dates. Give the new one: schemaferry release ${type} ${today}`);
  }
  const version = versionFrom(given);
  if (compareVersions(version, last) <= 0) throw new InputError(`${given} does not come after ${type} ${last.text}.`);
  if (bump === "minor" && bumpBetween(last, version) === "patch") {
    throw new InputError(`${given} is a patch, but this change needs ${nextVersion(last, "minor")}.`);
  }
  return version;
}
