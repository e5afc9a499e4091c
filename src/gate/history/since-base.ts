import { dirname, join } from "node:path";
import type { RegistryType } from "../../workspace/layout.js";
import { localPath, type SchemaFiles } from "../../workspace/schemas/schema-files.js";
import { LOCK_FILE } from "../../workspace/settings/project.js";
import { stemOf, versionedName } from "../../workspace/version-name.js";
import type { Base } from "../base.js";
import type { Subject } from "../families/subjects.js";
import type { Survey } from "../survey.js";
import type { Waivers } from "../waivers.js";
import { type Changes, compareWithBase } from "./changes.js";
import { type Lineage, traceLineage } from "./lineage.js";

/**
 * What changed since the merge base, and the files that are `due` to be held against their siblings. The registry's
 * own checks answer for its drafts, normalized forms and retired versions, and for the deletion of a release.
 */
export function sinceBase(
  found: Survey,
  subjects: readonly Subject[],
  context: { files: SchemaFiles; base: Base; waivers: Waivers },
): Changes & { due: Set<string> } {
  const { files, base } = context;
  // With no version beside it and no lock file, a `next.json` is a schema like any other.
  const hasLock = files.revision.has(join(files.project.root, LOCK_FILE));
  const layouts = subjects.map(({ layout }) => layout).filter(({ versions }) => hasLock || versions.length > 0);
  const layoutOf = (path: string): RegistryType | undefined => layouts.find(({ folder }) => folder === dirname(path));
  const isRegistryOwn = (path: string): boolean => {
    const layout = layoutOf(path);
    return layout !== undefined && (["next", "normalized"].includes(stemOf(path)) || layout.retired.has(stemOf(path)));
  };
  const isReleased = (path: string): boolean =>
    layoutOf(path)?.releases.some(({ version }) => version === stemOf(path)) === true;

  const schemas = found.schemas.filter(({ path }) => !isRegistryOwn(path));
  const gone = found.gone.filter((path) => !isRegistryOwn(path) && !isReleased(path));
  const lineage = traceLineage({ schemas, gone }, files, base);
  const changes = compareWithBase(schemas, lineage, context);
  const altered = changes.pairs
    .filter(({ comparisons }) => comparisons.some(({ bump }) => bump === "minor" || bump === "major"))
    .flatMap(({ pair }) => localPath(pair.next.document.uri) ?? []);
  return { ...changes, due: new Set([...lineage.added, ...altered, ...withNewSiblings(lineage, base)]) };
}

/** The moved files that meet other versions where they are now. A family that moves as one meets none. */
function withNewSiblings({ origins }: Lineage, { commit }: Base): string[] {
  const moves = [...origins].filter(([path, origin]) => path !== origin);
  if (moves.length === 0) return [];
  const familyOf = (path: string): string | undefined => versionedName(path)?.family;
  const sources = new Map<string | undefined, Set<string>>();
  const stayed = commit.list(commit.top).map((path) => [path, path] as const);
  for (const [path, origin] of [...stayed, ...moves]) {
    sources.set(familyOf(path), (sources.get(familyOf(path)) ?? new Set<string>()).add(familyOf(origin) ?? origin));
  }
  return moves.map(([path]) => path).filter((path) => sources.get(familyOf(path))?.size !== 1);
}
