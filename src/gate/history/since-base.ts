import { dirname } from "node:path";
import type { TypeFolder } from "../../workspace/layout.js";
import { localPath } from "../../workspace/schemas/schema-files.js";
import { stemOf, versionedName } from "../../workspace/version-name.js";
import type { Base } from "../base.js";
import type { VersionedType } from "../families/versioned-type.js";
import type { Problem } from "../report.js";
import type { Survey } from "../survey.js";
import { type Changes, compareWithBase } from "./changes.js";
import type { Context } from "./context.js";
import { contractOptions } from "./contracts.js";
import { type Lineage, traceLineage } from "./lineage.js";
import { type Coverage, loosenedSettings } from "./loosened.js";

export interface History extends Changes {
  lineage: Lineage;
  /** The files to hold against their siblings. */
  due: Set<string>;
  loosened: Problem[];
}

/**
 * What changed since the merge base. The audit of a type answers for its draft, normalized form and retired
 * versions, and for the deletion of a release.
 */
export async function sinceBase(
  found: Survey,
  types: readonly VersionedType[],
  coverage: Coverage,
  revisions: Pick<Context, "files" | "base" | "waivers">,
): Promise<History> {
  const { files, base } = revisions;
  const context = { ...revisions, ...(await contractOptions(types, base)) };
  // With no version beside it, a `next.json` is a schema like any other.
  const layouts = types
    .map(({ layout }) => layout)
    .filter(({ versions, releases }) => versions.length + releases.length > 0);
  const layoutOf = (path: string): TypeFolder | undefined => layouts.find(({ folder }) => folder === dirname(path));
  const isAudited = (path: string): boolean => {
    const layout = layoutOf(path);
    const isDerived = ["next", "normalized"].includes(stemOf(path)) && layout?.versions.length !== 0;
    return layout !== undefined && (isDerived || layout.retired.has(stemOf(path)));
  };
  const isReleased = (path: string): boolean =>
    layoutOf(path)?.releases.some(({ version }) => version === stemOf(path)) === true;

  const schemas = found.schemas.filter(({ path }) => !isAudited(path));
  const gone = found.gone.filter((path) => !isAudited(path) && !isReleased(path));
  const lineage = traceLineage({ ...found, schemas, gone }, files, base);
  const changes = compareWithBase({ ...found, schemas }, lineage, context);
  const altered = changes.pairs
    .filter(({ comparisons }) => comparisons.some(({ bump }) => bump === "minor" || bump === "major"))
    .flatMap(({ pair }) => localPath(pair.next.document.uri) ?? []);
  const due = new Set([...lineage.added, ...altered, ...withNewSiblings(lineage, base)]);
  return { ...changes, lineage, due, loosened: loosenedSettings(coverage, lineage, context) };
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
