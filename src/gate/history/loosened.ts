import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { append } from "../../collections/groups.js";
import { gatedDirections } from "../../compat/policy.js";
import { displayName } from "../../workspace/files/disk.js";
import { fileScope } from "../../workspace/lock/scope.js";
import { contentOf } from "../../workspace/schemas/content.js";
import { excludedBy, exclusionsOf, filesOf, namesModules, type Target } from "../../workspace/schemas/selection.js";
import { SETTINGS_FILE } from "../../workspace/settings/project.js";
import type { Policy } from "../../workspace/settings/settings.js";
import type { Context } from "../base.js";
import { loweredRules } from "../levels.js";
import { DEFAULT_MODE } from "../pair.js";
import { problem } from "../problems.js";
import type { Problem } from "../report.js";
import type { Lineage } from "./lineage.js";

/** What a run covers under today's settings, and under those of the merge base. */
export interface Coverage {
  targets: readonly Target[];
  formerTargets: readonly Target[];
}

/** One finding for each way in which this change has schemas gated less strictly: it could hide its own breaks. */
export function loosenedSettings(coverage: Coverage, { origins }: Lineage, context: Context): Problem[] {
  const { files, base, waivers } = context;
  const { root } = files.project;
  const affected = new Map<string, string[]>();
  const note = (how: string, path: string): void => append(affected, how, path);

  const isExcluded = excludedBy(files.project);
  const followed = new Set<string>();
  for (const [path, origin] of origins) {
    followed.add(origin);
    if (path !== origin && isExcluded(path)) note('"exclude" now covers', path);
    for (const how of loosenings(base.files.policyOf(origin), files.policyOf(path))) note(how, path);
  }
  for (const { path, target } of formerlyGated(coverage, context)) {
    const isModule = namesModules(target);
    if (followed.has(path) && target.fragment === undefined && origins.get(path) !== path) continue;
    const isCovered = coverage.targets.some(
      (each) =>
        each.matches(path) && namesModules(each) === isModule && (each.fragment ?? target.fragment) === target.fragment,
    );
    if (isCovered && !isExcluded(path)) continue;
    const heldSchemas = isModule || target.fragment !== undefined || contentOf(base.files, path).kind !== "data";
    if (heldSchemas) note(isCovered ? '"exclude" now covers' : '"paths" no longer covers', path);
  }

  return [...affected].map(([how, all]) => {
    const paths = [...new Set(all)].sort();
    const [first, ...others] = paths;
    const which = `${displayName(first as string)}${others.length > 0 ? ` and ${others.length} more` : ""}`;
    const message = `This change loosens the gate: ${how} ${which}.`;
    const fix = "Restore the setting, or accept this finding if that is meant.";
    const found = problem("gate-loosened", "error", join(root, SETTINGS_FILE), message, fix);
    return waivers.apply(found, SETTINGS_FILE, how, ...paths.map((path) => fileScope(root, path)));
  });
}

/** None where the settings are the same, since then nothing can have dropped out. */
function formerlyGated({ formerTargets }: Coverage, { files, base }: Context): { path: string; target: Target }[] {
  if (isDeepStrictEqual(base.files.project, { outer: undefined, ...files.project })) return [];
  const wasExcluded = exclusionsOf(base.files.project);
  const gated = formerTargets
    .flatMap((target) => {
      const paths = namesModules(target) ? base.commit.paths.filter(target.matches) : filesOf(target, base.commit);
      return paths.map((path) => ({ path, target }));
    })
    .filter(({ path }) => !wasExcluded(path));
  base.commit.prefetch(gated.map(({ path }) => path));
  return gated;
}

function loosenings(then: Policy, now: Policy): string[] {
  const [before, after] = [then.mode ?? DEFAULT_MODE, now.mode ?? DEFAULT_MODE];
  const isKept = gatedDirections(before).every((direction) => gatedDirections(after).includes(direction));
  return [
    ...(isKept ? [] : [`"mode" goes from ${before} to ${after} for`]),
    ...(then.writers === "any" && now.writers !== "any" ? ['"writers" goes from any to declared for'] : []),
    ...(then.failOn === "warning" && now.failOn !== "warning" ? ['"failOn" no longer covers warnings in'] : []),
    ...loweredRules(then, now).map((rule) => `"rules" lowers ${rule} for`),
  ];
}
