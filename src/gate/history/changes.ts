import type { Side } from "../../compat/options.js";
import { parsePointer, valueAt } from "../../json/pointer.js";
import { SchemaError } from "../../schema/error.js";
import { displayName } from "../../workspace/files/disk.js";
import { fileScope } from "../../workspace/lock/scope.js";
import { partOf } from "../../workspace/schemas/argument.js";
import type { SchemaFiles } from "../../workspace/schemas/schema-files.js";
import type { Base } from "../base.js";
import { type JudgedPair, judgePair, validateSide } from "../pair.js";
import { problem } from "../problems.js";
import type { Problem } from "../report.js";
import type { Selected } from "../survey.js";
import type { Waivers } from "../waivers.js";
import { findUnchanged } from "./dependents.js";
import type { Lineage } from "./lineage.js";

export interface Changes {
  pairs: JudgedPair[];
  problems: Problem[];
  unchanged: number;
  added: number;
}

/** Holds each schema against its own state at the merge base. */
export function compareWithBase(
  selected: readonly Selected[],
  { origins, added, deleted }: Lineage,
  { files, base, waivers }: { files: SchemaFiles; base: Base; waivers: Waivers },
): Changes {
  const { root } = files.project;
  const paths = new Set(selected.map(({ path }) => path));
  const movedOut = [...origins].filter(([path, origin]) => path !== origin && !paths.has(path));
  const schemas: Selected[] = [...selected, ...movedOut.map(([path]) => ({ path }))];
  const unchanged = findUnchanged(schemas, files, base);
  const changes: Changes = { pairs: [], problems: [], unchanged: unchanged.size, added: 0 };

  for (const { path, fragment } of schemas.filter((schema) => !unchanged.has(schema))) {
    const next = partOf(files.side(path), fragment);
    const origin = origins.get(path) ?? path;
    const scope = fileScope(root, origin, fragment);
    try {
      const old = added.has(path) ? undefined : partOf(base.files.side(origin), fragment);
      if (old === undefined || lacksPart(old)) {
        validateSide(next);
        changes.added++;
        continue;
      }
      const pair = { old, next, scope, policy: files.policyOf(path), about: { file: next.document.name } };
      changes.pairs.push(judgePair(pair, waivers));
    } catch (error) {
      if (!(error instanceof SchemaError)) throw error;
      validateSide(next);
      const message = `Nothing is known about this change, since the old schema cannot be read: ${error.message}`;
      const fix = "Review the change, and accept this finding.";
      const found = problem("schema-unreadable", "unknown", displayName(path), message, fix);
      changes.problems.push(waivers.apply(found, scope, error.reason));
    }
  }

  for (const path of deleted) {
    const message = `This schema is gone, so nothing reads what was written under it. It is there in ${base.ref}.`;
    const fix = "Restore it, or accept this finding if nothing uses the schema.";
    const found = problem("schema-deleted", "error", displayName(path), message, fix);
    changes.problems.push(waivers.apply(found, fileScope(root, path)));
  }
  return changes;
}

/** Where this cannot tell, as for an anchor, the comparison reports the old schema as unreadable. */
function lacksPart({ document, fragment = "" }: Side): boolean {
  const pointer = fragment.includes("%") ? undefined : parsePointer(fragment);
  return pointer !== undefined && valueAt(document.value, pointer) === undefined;
}
