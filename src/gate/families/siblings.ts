import { basename, dirname, join } from "node:path";
import { remembered } from "../../collections/once.js";
import { displayName } from "../../workspace/files/disk.js";
import { mayHoldSchema } from "../../workspace/files/revision.js";
import { contentOf } from "../../workspace/schemas/content.js";
import type { SchemaFiles } from "../../workspace/schemas/schema-files.js";
import { exclusionsOf } from "../../workspace/schemas/selection.js";
import { inOrder, isDraft, type Member, memberAt, versionedName } from "../../workspace/version-name.js";
import type { FilePair } from "../pair.js";
import { type Family, pairsOf } from "./family.js";

/** The pairs of versions in which a file is `due`, in the families of `schemas/` and in any others. */
export function versionPairs(due: ReadonlySet<string>, known: readonly Family[], files: SchemaFiles): FilePair[] {
  const others = familiesOf(due, files, new Set(known.map(({ key }) => key)));
  return [
    ...known.flatMap((family) => pairsOf(family, files, (path) => due.has(path) || path === family.next)),
    ...others.flatMap((family) => pairsOf(family, files, (path) => due.has(path))),
  ];
}

/**
 * The families of the files that are named as versions, or as the `next` one, but for those that are `known`.
 * A sibling belongs to one whether it was selected or not.
 */
function familiesOf(paths: Iterable<string>, files: SchemaFiles, known: ReadonlySet<string>): Family[] {
  const isExcluded = exclusionsOf(files.project);
  const listings = new Map<string, string[]>();
  const neighboursOf = ({ path, byFolder }: Member): string[] => {
    const folder = byFolder ? dirname(dirname(path)) : dirname(path);
    const names = remembered(listings, folder, () => files.revision.entries(folder));
    return names.map((name) => (byFolder ? join(folder, name, basename(path)) : join(folder, name)));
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
