import { breaksOfStep } from "../../testing/verify/breaks.js";
import { displayName } from "../../workspace/files/disk.js";
import { isReleased } from "../../workspace/layout.js";
import type { Migration } from "../../workspace/migrations/load.js";
import { problem } from "../problems.js";
import type { Problem } from "../report.js";
import type { Waivers } from "../waivers.js";
import { evidenceOf } from "./agreement.js";
import type { VersionedType } from "./versioned-type.js";

/**
 * Proves each step that has no function. Generated artifacts could miss a rare break there, and cannot see a changed
 * unit or meaning at all.
 */
export function missingUpgraders(migration: Migration, versioned: VersionedType, waivers: Waivers): Problem[] {
  const { contract, file } = migration;
  return contract.versions.flatMap((version) => {
    const { name, upgrade, next, loses } = version;
    if (upgrade !== undefined) return [];
    return breaksOfStep(version, contract, versioned.files.policyOf(migration.path))
      .filter((change) => change.witness !== undefined || !Object.hasOwn(loses, change.path))
      .map((change) => {
        const destination = next?.name ?? "the normalized form";
        const message = `${contract.type} ${name} passes to ${destination} with no upgrader. ${change.message}`;
        const severity = change.severity === "unknown" ? "unknown" : "error";
        const found = problem("upgrader-missing", severity, file, message, `Give "${name}" an upgrade function.`);
        return waivers.apply({ ...found, ...evidenceOf(change) }, contract.type, name, change.fingerprint);
      });
  });
}

/** Schemas alone need no contract, but a normalized form promises one. */
export function missingContract({ layout }: VersionedType): Problem[] {
  const { type, normalized, versions } = layout;
  const fix = `Write migrations/${type}.ts, or run "schemaferry init ${type} --contract".`;
  if (normalized) {
    const message = `${type} has a normalized form, but no contract carries its versions there.`;
    return [problem("contract-missing", "error", displayName(normalized), message, fix)];
  }
  const newest = versions.at(-1);
  if (newest === undefined || newest.version.major === versions[0]?.version.major) return [];
  // It was said when that version was released.
  if (isReleased(layout, newest.version.text)) return [];
  const message = `${type} has several majors and no contract, so no upgrader was checked.`;
  return [problem("contract-missing", "info", displayName(newest.path), message, fix)];
}
