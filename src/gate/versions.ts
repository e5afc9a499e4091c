import { dirname } from "node:path";
import { partOf } from "../workspace/schemas/argument.js";
import type { SchemaFiles } from "../workspace/schemas/schema-files.js";
import { type Family, pairsOf } from "./families/family.js";
import { familiesOf } from "./families/siblings.js";
import type { Subject } from "./families/subjects.js";
import { type Pair, validateSide } from "./pair.js";
import type { Selected } from "./survey.js";

/** The pairs of versions in which a file is `due`, in the registry's families and in any others. */
export function versionPairs(due: ReadonlySet<string>, registry: readonly Family[], files: SchemaFiles): Pair[] {
  const others = familiesOf(due, files, new Set(registry.map(({ key }) => key)));
  return [
    ...registry.flatMap((family) => pairsOf(family, files, (path) => due.has(path) || path === family.next)),
    ...others.flatMap((family) => pairsOf(family, files, (path) => due.has(path))),
  ];
}

/** With no revision, a schema that has no sibling is only read. */
export function readUnpaired(
  schemas: readonly Selected[],
  pairs: readonly Pair[],
  subjects: readonly Subject[],
  files: SchemaFiles,
): void {
  const paired = new Set(pairs.flatMap(({ old, next }) => [old.document, next.document]));
  for (const { path, fragment } of schemas) {
    if (paired.has(files.document(path))) continue;
    const subject = subjects.find(({ layout }) => layout.folder === dirname(path));
    validateSide(partOf((subject ?? files).side(path), fragment));
  }
}
