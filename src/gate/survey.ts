import { InputError } from "../json/input-error.js";
import type { SchemaError } from "../schema/error.js";
import { displayName, isFolder } from "../workspace/files/disk.js";
import type { SchemaFiles } from "../workspace/schemas/schema-files.js";
import { exclusionsOf, filesOf, holdsSchema, type Target } from "../workspace/schemas/selection.js";
import type { Base } from "./base.js";
import { problem } from "./problems.js";
import type { Problem } from "./report.js";

export interface Selected {
  path: string;
  fragment?: string | undefined;
}

/** What the targets cover. */
export interface Survey {
  /** In the working tree. */
  schemas: Selected[];
  /** Schemas of the merge base that are no longer there. */
  gone: string[];
  problems: Problem[];
}

export function survey(targets: readonly Target[], files: SchemaFiles, base: Base | undefined): Survey {
  const isExcluded = exclusionsOf(files.project);
  const schemas = new Map<string, Selected>();
  const gone = new Set<string>();
  const problems: Problem[] = [];

  for (const target of targets) {
    const { fragment } = target;
    const present = filesOf(target, files.revision);
    const former = base ? filesOf(target, base.commit) : [];
    if (present.length + former.length === 0 && !isFolder(target.base) && !target.mayBeAbsent) {
      throw new InputError(`Cannot read ${target.text}: no such file or folder`);
    }
    base?.commit.prefetch(former.filter((path) => !isExcluded(path)));

    for (const path of new Set([...present, ...former])) {
      if (isExcluded(path)) continue;
      const isNamed = path === target.base;
      const wasThere = base?.commit.has(path) === true;
      if (!wasThere && base?.commit.isUnversioned(path)) {
        if (isNamed) throw new InputError(`Git ignores ${target.text}, so no revision holds it. Commit it to gate it.`);
        continue;
      }
      const holds = (fragment !== undefined && files.revision.has(path)) || holdsSchema(files, path, isNamed);
      if (holds === true) {
        schemas.set(`${path}#${fragment ?? ""}`, { path, fragment });
        continue;
      }
      const isAsBefore = base !== undefined && wasThere && isUntouched(path, files, base);
      if (holds !== false) {
        if (isNamed || !isAsBefore) throw holds;
        problems.push(skipped(path, holds));
      } else if (base && wasThere && !isAsBefore && holdsSchema(base.files, path, isNamed) === true) {
        gone.add(path);
      }
    }
  }
  return { schemas: [...schemas.values()], gone: [...gone], problems };
}

export function isUntouched(path: string, files: SchemaFiles, base: Base): boolean {
  const content = files.content(path);
  return content !== undefined && base.files.content(path)?.equals(content) === true;
}

function skipped(path: string, error: SchemaError): Problem {
  const message = `Passed over, since it is the same as at the merge base: ${error.message}`;
  return problem("schema-unreadable", "warning", displayName(path), message, "Mend the file, or exclude it.");
}
