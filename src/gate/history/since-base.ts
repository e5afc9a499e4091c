import { dirname } from "node:path";
import { remembered } from "../../collections/once.js";
import { InputError } from "../../json/input-error.js";
import type { TypeFolder } from "../../workspace/layout.js";
import { migrationFiles } from "../../workspace/migrations/compile.js";
import { loadMigrations } from "../../workspace/migrations/load.js";
import { localPath } from "../../workspace/schemas/schema-files.js";
import { stemOf, versionedName } from "../../workspace/version-name.js";
import type { Base, Context, OptionsOf } from "../base.js";
import { VersionedType } from "../families/versioned-type.js";
import { withLevels } from "../levels.js";
import type { Problem } from "../report.js";
import type { Survey } from "../survey.js";
import { type Changes, compareWithBase } from "./changes.js";
import { takenNumbers } from "./collisions.js";
import { traceLineage } from "./lineage.js";
import { type Coverage, loosenedSettings } from "./loosened.js";

export interface History extends Changes {
  /** The old and the new paths of the files that moved. */
  moved: string[];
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
  const moves = [...lineage.origins].filter(([path, origin]) => path !== origin);
  const due = new Set([...lineage.added, ...altered, ...withNewSiblings(moves, base)]);
  const problems = [...changes.problems, ...takenNumbers(lineage.added, types, files, base)];
  const loosened = withLevels(loosenedSettings(coverage, lineage, context), base.files.project);
  return { ...changes, problems, moved: moves.flat(), due, loosened };
}

/** The moved files that meet other versions where they are now. A family that moves as one meets none. */
function withNewSiblings(moves: readonly [path: string, origin: string][], { commit }: Base): string[] {
  if (moves.length === 0) return [];
  const familyOf = (path: string): string | undefined => versionedName(path)?.family;
  const sources = new Map<string | undefined, Set<string>>();
  const stayed = commit.list(commit.top).map((path) => [path, path] as const);
  for (const [path, origin] of [...stayed, ...moves]) {
    remembered(sources, familyOf(path), () => new Set()).add(familyOf(origin) ?? origin);
  }
  return moves.map(([path]) => path).filter((path) => sources.get(familyOf(path))?.size !== 1);
}

/** A contract says how its versions are read, so an edit to it can change what an untouched file accepts. */
async function contractOptions(
  types: readonly VersionedType[],
  base: Base,
): Promise<Pick<Context, "optionsNow" | "optionsThen">> {
  const optionsNow = optionsAmong(types);
  const root = types[0]?.files.project.root;
  if (root === undefined || base.changed().length === 0) return { optionsNow, optionsThen: optionsNow };
  try {
    const migrations = await loadMigrations(root, base.commit);
    const then = types.map(({ type, layout }) => {
      const migration = migrations.find(({ contract }) => contract.type === type);
      return new VersionedType(layout, migration, base.files);
    });
    return { optionsNow, optionsThen: optionsAmong(then) };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    // This change may be the one that mends a contract. One that speaks of formats is taken to have asserted none.
    const isLax = migrationFiles(root, base.commit).some((file) => base.commit.read(file)?.includes("formats"));
    const optionsThen: OptionsOf = (path) => {
      const options = optionsNow(path);
      return options && { ...options, formats: isLax ? "annotate" : "assert" };
    };
    return { optionsNow, optionsThen };
  }
}

function optionsAmong(types: readonly VersionedType[]): OptionsOf {
  const byFolder = new Map(types.map((versioned) => [versioned.layout.folder, versioned]));
  return (path) => byFolder.get(dirname(path))?.optionsOf(path);
}
