import type { Evidence, Side } from "../../compat/options.js";
import { bumpBetween, compareVersions, parseVersion, type Version } from "../../runtime/version.js";
import { displayName, pathFrom } from "../files/disk.js";
import type { SchemaFiles } from "../files/schema-files.js";
import type { Fixture } from "../fixtures/read.js";
import type { Pair } from "../gate/pair.js";
import type { Subject } from "./subjects.js";
import type { VersionFile } from "./version-name.js";

/** The versions of one schema: a type of the registry, or files that are named as versions of each other. */
export interface Family {
  type: string;
  /** An absolute path that stands for it in fingerprints. */
  key: string;
  /** Oldest first. */
  versions: readonly VersionFile[];
  next?: string | undefined;
  /** Only in the registry. */
  fixtures?: readonly Fixture[];
  side(path: string): Side;
}

export function familyOf(subject: Subject, fixtures: readonly Fixture[]): Family {
  const { type, folder, versions, next } = subject.layout;
  const own = fixtures.filter((fixture) => fixture.type === type);
  return { type, key: folder, versions, next, fixtures: own, side: (path) => subject.side(path) };
}

/**
 * Holds each version against the earlier ones, where either file `isDue` or the family `isWhole`. Across majors any
 * change may pass, so outside the registry only the step from one major to the next is shown. `next` counts as of
 * the newest major.
 */
export function pairsOf(family: Family, files: SchemaFiles, isDue: (path: string) => boolean, isWhole = false): Pair[] {
  const { type, versions, next } = family;
  const sides = new Map<string, Side>();
  const side = (path: string): Side => sides.get(path) ?? (sides.set(path, family.side(path)).get(path) as Side);
  const members: { path: string; version?: Version }[] = [...versions, ...(next ? [{ path: next }] : [])];

  return members.flatMap(({ path, version }, place) => {
    const earlier = versions.slice(0, place);
    const previous = earlier.at(-1);
    const major = (version ?? previous?.version)?.major;
    return earlier.toReversed().flatMap((old): Pair[] => {
      const isSameMajor = old.version.major === major;
      const isNews = isDue(path) || isDue(old.path);
      if (!isNews && !isWhole) return [];
      if (!isSameMajor && old !== previous && family.fixtures === undefined) return [];
      const isLatestStep = isNews && place === members.length - 1 && old.version.major === previous?.version.major;
      const declared = version ? bumpBetween(old.version, version) : isSameMajor ? undefined : "major";
      return [
        {
          old: side(old.path),
          next: side(path),
          policy: files.policyOf(path),
          // With no newer version in it, a waiver for `next` still holds after the release, and for later ones.
          scope: `${pathFrom(files.project.root, family.key)}@${old.version.major}`,
          evidence: isSameMajor ? evidenceBefore(old, family, side) : undefined,
          about: {
            file: displayName(path),
            versions: { type, old: old.version.text, new: version?.text ?? "next", declared },
            ...(!isLatestStep && { historic: true }),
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
