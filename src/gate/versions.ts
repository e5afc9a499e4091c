import { dirname } from "node:path";
import { partOf } from "../workspace/schemas/argument.js";
import type { SchemaFiles } from "../workspace/schemas/schema-files.js";
import { type Family, pairsOf } from "./families/family.js";
import { familiesOf } from "./families/siblings.js";
import type { VersionedType } from "./families/versioned-type.js";
import { type Pair, validateSide } from "./pair.js";
import type { Selected } from "./survey.js";

/** The pairs of versions in which a file is `due`, in the families of `schemas/` and in any others. */
export function versionPairs(due: ReadonlySet<string>, known: readonly Family[], files: SchemaFiles): Pair[] {
  const others = familiesOf(due, files, new Set(known.map(({ key }) => key)));
  return [
    ...known.flatMap((family) => pairsOf(family, files, (path) => due.has(path) || path === family.next)),
    ...others.flatMap((family) => pairsOf(family, files, (path) => due.has(path))),
  ];
}

/** With no revision, a schema that has no sibling is only read. */
export function readUnpaired(
  schemas: readonly Selected[],
  pairs: readonly Pair[],
  types: readonly VersionedType[],
  files: SchemaFiles,
): void {
  const paired = new Set(pairs.flatMap(({ old, next }) => [old.document, next.document]));
  for (const { path, fragment } of schemas) {
    if (paired.has(files.document(path))) continue;
    const versioned = types.find(({ layout }) => layout.folder === dirname(path));
    validateSide(partOf((versioned ?? files).side(path), fragment));
  }
}
