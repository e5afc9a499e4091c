import { InputError } from "../json/input-error.js";
import type { Project } from "../workspace/settings/project.js";
import { openRevisions } from "./base.js";
import { type Checked, checkProject } from "./check-project.js";
import { conclude } from "./conclude.js";
import type { JudgedPair } from "./pair.js";
import { partsOf } from "./projects.js";
import { type Found, fingerprintsIn } from "./recent.js";
import type { Counts, Report } from "./report.js";
import { namedTarget, usualTargets } from "./scope.js";
import { cannotCompare } from "./survey.js";
import { Waivers } from "./waivers.js";

export interface CheckRequest {
  paths?: readonly string[] | undefined;
  against?: string | undefined;
  /** Files and folders of stored artifacts. */
  data?: readonly string[] | undefined;
}

/** Gates `project` and every other one that the paths cover, into one report. It fills `found`, for `accept`. */
export async function check(
  project: Project,
  { paths = [], against, data = [] }: CheckRequest,
  found: Found = {},
): Promise<Report> {
  const isWhole = paths.length === 0;
  const asked = isWhole
    ? usualTargets(project, against !== undefined)
    : paths.map((path) => namedTarget(project, path));
  const revisions = against === undefined ? undefined : openRevisions(against, asked);
  const waivers = new Waivers(project.root);
  const parts: Checked[] = [];
  for (const part of partsOf(project, isWhole ? [] : asked, revisions)) {
    const { root } = part.project;
    const own = root === project.root ? waivers : new Waivers(root, revisions?.checkout, waivers);
    const checked = await checkProject(part, { isWhole, revisions, data, waivers: own });
    found[root] = fingerprintsIn({ ...checked, comparisons: checked.pairs.flatMap((it) => it.comparisons) });
    parts.push(checked);
  }

  if (!parts.some(({ hasFiles }) => hasFiles)) {
    const [unread] = parts.flatMap((part) => part.unread);
    if (unread) throw cannotCompare(unread);
    const places = asked.map(({ text }) => (text === "." ? "this project" : text)).join(", ");
    throw new InputError(`No schema was found in ${places}. Name their files or folders, or run "schemaferry init".`);
  }
  if (revisions === undefined && !parts.some(({ hasVersions }) => hasVersions)) {
    throw new InputError(
      "Nothing was compared, since no schema has another version beside it. " +
        "Add --against REF to compare with a git revision, as in --against origin/main.",
    );
  }
  return conclude(project, {
    command: "check",
    against: revisions && { ref: revisions.ref, commit: revisions.id },
    counts: total(parts.map(({ counts }) => counts)),
    steps: parts.flatMap(({ steps = [] }) => steps),
    pairs: distinct(parts.flatMap(({ pairs }) => pairs)),
    problems: [...parts.flatMap(({ problems }) => problems), ...parts.flatMap(({ unusedWaivers }) => unusedWaivers())],
  });
}

/** A file that moved from one project to another is compared in both. Under one policy, once will do. */
function distinct(pairs: readonly JudgedPair[]): JudgedPair[] {
  const keyOf = ({ pair: { old, next, name, policy } }: JudgedPair): string =>
    JSON.stringify([old.document.name, next.document.name, next.fragment, name, policy]);
  return [...new Map(pairs.map((judged) => [keyOf(judged), judged])).values()];
}

function total(all: readonly Checked["counts"][]): Checked["counts"] {
  const sum: Partial<Counts> = all.length > 1 ? { projects: all.length } : {};
  for (const [key, amount] of all.flatMap(Object.entries) as [keyof Counts, number | undefined][]) {
    // Every project reads the same stored artifacts.
    if (amount !== undefined) sum[key] = key === "stored" ? amount : (sum[key] ?? 0) + amount;
  }
  return { schemas: 0, ...sum };
}
