import { remembered } from "../../collections/once.js";
import type { Evidence, Side } from "../../compat/options.js";
import { bumpBetween, compareVersions, parseVersion, type Version } from "../../runtime/version.js";
import { displayName } from "../../workspace/files/disk.js";
import type { Release } from "../../workspace/lock/format.js";
import { majorScope } from "../../workspace/lock/scope.js";
import type { SchemaFiles } from "../../workspace/schemas/schema-files.js";
import type { VersionFile } from "../../workspace/version-name.js";
import type { Fixture } from "../fixtures/read.js";
import type { FilePair } from "../pair.js";
import type { VersionedType } from "./versioned-type.js";

/** The versions of one schema: a type of `schemas/`, or files that are named as versions of each other. */
export interface Family {
  type: string;
  /** An absolute path that stands for it in fingerprints. */
  key: string;
  /** Oldest first. */
  versions: readonly VersionFile[];
  next?: string | undefined;
  /** Only in `schemas/`. */
  fixtures?: readonly Fixture[];
  /** Whether all its pairs are compared, whatever is due. */
  isManaged?: boolean;
  /** The versions whose findings were seen when they were released. */
  settled?: readonly string[];
  side(path: string): Side;
}

/** `releases` are those that are no news: of the lock file at the merge base, where there is one. */
export function familyOf(versioned: VersionedType, fixtures: readonly Fixture[], releases: readonly Release[]): Family {
  const { type, folder, versions, next } = versioned.layout;
  return {
    type,
    key: folder,
    versions,
    next,
    fixtures: fixtures.filter((fixture) => fixture.type === type),
    isManaged: versioned.isManaged,
    settled: releases.filter(({ released }) => released === type).map(({ version }) => version),
    side: (path) => versioned.side(path),
  };
}

/**
 * Holds each version against the earlier ones, where either file `isDue`. Across majors any change may pass, so
 * outside `schemas/` only the step from one major to the next is shown. `next` counts as of the newest major.
 */
export function pairsOf(family: Family, files: SchemaFiles, isDue: (path: string) => boolean): FilePair[] {
  const { type, versions, next, settled = [] } = family;
  const sides = new Map<string, Side>();
  const side = (path: string): Side => remembered(sides, path, () => family.side(path));
  const members: { path: string; version?: Version }[] = [...versions, ...(next ? [{ path: next }] : [])];

  return members.flatMap(({ path, version }, place) => {
    const earlier = versions.slice(0, place);
    const previous = earlier.at(-1);
    const major = (version ?? previous?.version)?.major;
    const isLast = place === members.length - 1;
    // With no release to go by, only the last version can be taken for new.
    const isNew = settled.length > 0 ? !settled.includes(version?.text ?? "next") : isLast;
    return earlier.toReversed().flatMap((old): FilePair[] => {
      const isSameMajor = old.version.major === major;
      const isEitherDue = isDue(path) || isDue(old.path);
      if (!isEitherDue && !family.isManaged) return [];
      if (!isSameMajor && old !== previous && family.fixtures === undefined) return [];
      const isStep = isEitherDue && old.version.major === previous?.version.major;
      const declared = version ? bumpBetween(old.version, version) : isSameMajor ? undefined : "major";
      return [
        {
          old: side(old.path),
          next: side(path),
          policy: files.policyOf(path),
          scope: majorScope(files.project.root, family.key, old.version),
          evidence: isSameMajor ? evidenceBefore(old, family, side) : undefined,
          newest: versions.at(-1)?.version,
          isLastStep: isStep && isLast,
          isRevision: isSameMajor && version?.spelling === "schemaver" && version.numbers[1] !== old.version.numbers[1],
          about: {
            file: displayName(path),
            versions: { type, old: old.version.text, new: version?.text ?? "next", declared },
            ...(!(isStep && isNew) && { historic: true }),
          },
        },
      ];
    });
  });
}

/** What was written up to a version, which may contradict that writers never sent a property. */
function evidenceBefore(old: VersionFile, { versions, fixtures = [] }: Family, side: Family["side"]): Evidence[] {
  const written = fixtures.flatMap(({ version: name, expectation, payload, file }) => {
    const version = parseVersion(name);
    const counts = version && compareVersions(version, old.version) <= 0 && expectation !== "invalid";
    return counts && payload !== undefined ? [{ source: `fixture ${file}`, value: payload }] : [];
  });
  const earlier = versions.slice(0, versions.indexOf(old));
  return [
    ...written,
    ...earlier.map(({ version, path }) => ({ source: `version ${version.text}`, earlier: side(path) })),
  ];
}
