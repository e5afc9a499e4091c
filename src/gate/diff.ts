import { repositoryOf } from "../workspace/files/disk.js";
import { fileScope, majorScope } from "../workspace/lock/scope.js";
import type { ModelSide } from "../workspace/migrations/model-argument.js";
import { openArgument, splitArgument } from "../workspace/schemas/argument.js";
import { SchemaFiles } from "../workspace/schemas/schema-files.js";
import type { Project } from "../workspace/settings/project.js";
import { memberAt, versionedName } from "../workspace/version-name.js";
import { conclude } from "./conclude.js";
import { asEdits } from "./edits.js";
import { checkRuleNames, withLevels } from "./levels.js";
import { judgePair } from "./pair.js";
import type { Report } from "./report.js";
import { Waivers } from "./waivers.js";

/** Compares two arguments of the form `FILE` or `FILE#/pointer`, or the `models` that they name. */
export function diff(
  project: Project,
  oldArgument: string,
  newArgument: string,
  models: readonly (ModelSide | undefined)[] = [],
): Report {
  checkRuleNames(project);
  const files = new SchemaFiles(project);
  const [old, next] = [models[0] ?? openArgument(oldArgument, files), models[1] ?? openArgument(newArgument, files)];
  const waivers = new Waivers(project.root);
  const scope = scopeOf(project.root, old.path, next.path, splitArgument(newArgument).fragment);
  const pair = judgePair(
    { old, next, scope, policy: files.policyOf(next.path), about: { file: next.document.name } },
    waivers,
  );
  const pairs = asEdits([pair], waivers);
  const problems = withLevels(waivers.expired(), project);
  return conclude(project, { command: "diff", counts: { schemas: 2 }, pairs, problems });
}

/** The one under which `check` would meet this change, so that one waiver serves both. None where it never could. */
function scopeOf(root: string, old: string, next: string, fragment: string | undefined): string | undefined {
  const earlier = fragment === undefined ? versionedName(old) : undefined;
  if (earlier && earlier.family === memberAt(next)?.family) return majorScope(root, earlier.family, earlier.version);
  const repository = repositoryOf(next);
  return repository && repository === repositoryOf(root) ? fileScope(root, next, fragment) : undefined;
}
