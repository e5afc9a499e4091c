import { dirname } from "node:path";
import type { SchemaFiles } from "../files/schema-files.js";
import type { Survey } from "../gate/survey.js";
import type { Waivers } from "../lock/waivers.js";
import type { Subject } from "../registry/subjects.js";
import { stemOf } from "../registry/version-name.js";
import type { Base } from "./base.js";
import { type Changes, compareWithBase } from "./changes.js";
import { traceLineage } from "./lineage.js";

/**
 * What changed since the merge base, and the files that `arrived` at their place. The registry's own checks answer
 * for its drafts, normalized forms and retired versions, and for the deletion of a release.
 */
export function sinceBase(
  found: Survey,
  subjects: readonly Subject[],
  context: { files: SchemaFiles; base: Base; waivers: Waivers },
): Changes & { arrived: Set<string> } {
  const layoutOf = (path: string) => subjects.find(({ layout }) => layout.folder === dirname(path))?.layout;
  const isRegistryOwn = (path: string): boolean => {
    const layout = layoutOf(path);
    return layout !== undefined && (["next", "normalized"].includes(stemOf(path)) || layout.retired.has(stemOf(path)));
  };
  const isReleased = (path: string): boolean =>
    layoutOf(path)?.releases.some(({ version }) => version === stemOf(path)) === true;
  const schemas = found.schemas.filter(({ path }) => !isRegistryOwn(path));
  const gone = found.gone.filter((path) => !isRegistryOwn(path) && !isReleased(path));
  const lineage = traceLineage({ schemas, gone }, context.files, context.base);
  const moved = [...lineage.origins].filter(([path, origin]) => path !== origin).map(([path]) => path);
  return { ...compareWithBase(schemas, lineage, context), arrived: new Set([...lineage.added, ...moved]) };
}
