import { basename, dirname, join } from "node:path";
import { displayName } from "../../workspace/files/disk.js";
import { mayHoldSchema } from "../../workspace/files/revision.js";
import { contentOf } from "../../workspace/schemas/content.js";
import type { SchemaFiles } from "../../workspace/schemas/schema-files.js";
import { exclusionsOf } from "../../workspace/schemas/selection.js";
import { inOrder, isDraft, type Member, memberAt, versionedName } from "../../workspace/version-name.js";
import type { Family } from "./family.js";

/**
 * The families of the files that are named as versions, or as the `next` one, but for those that are `known`.
 * A sibling belongs to one whether it was selected or not.
 */
export function familiesOf(paths: Iterable<string>, files: SchemaFiles, known: ReadonlySet<string>): Family[] {
  const isExcluded = exclusionsOf(files.project);
  const listings = new Map<string, string[]>();
  const list = (folder: string): string[] => {
    if (!listings.has(folder)) listings.set(folder, files.revision.entries(folder));
    return listings.get(folder) as string[];
  };
  const neighboursOf = ({ path, byFolder }: Member): string[] => {
    const folder = byFolder ? dirname(dirname(path)) : dirname(path);
    return list(folder).map((name) => (byFolder ? join(folder, name, basename(path)) : join(folder, name)));
  };
  const isSchema = (path: string): boolean => {
    const content = isExcluded(path) ? undefined : contentOf(files, path);
    if (content?.kind === "broken") throw content.error;
    return content?.kind === "document";
  };

  const families = new Map<string, Family>();
  for (const path of paths) {
    const name = memberAt(path);
    if (name === undefined || known.has(name.family) || families.has(name.family)) continue;
    const neighbours = neighboursOf(name).filter(mayHoldSchema);
    const siblings = neighbours
      .flatMap((neighbour) => versionedName(neighbour) ?? [])
      .filter((sibling) => sibling.family === name.family && isSchema(sibling.path));
    families.set(name.family, {
      type: displayName(name.family),
      key: name.family,
      versions: inOrder(siblings),
      next: neighbours.find((each) => isDraft(each) && dirname(each) === name.family && isSchema(each)),
      side: (file) => files.side(file),
    });
  }
  return [...families.values()];
}
