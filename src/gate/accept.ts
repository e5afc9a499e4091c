import { append } from "../collections/groups.js";
import { InputError } from "../json/input-error.js";
import { displayName } from "../workspace/files/disk.js";
import type { Waiver } from "../workspace/lock/format.js";
import type { Project } from "../workspace/settings/project.js";
import { type Found, recentRuns } from "./recent.js";
import { acceptFinding, validateWaiver } from "./waivers.js";

/** What a pull request is usually held against. */
const LIKELY_REVISIONS = ["origin/HEAD", "origin/main", "main", "origin/master", "master", "HEAD"];

/**
 * Records each waiver in the lock file of the project that has its finding, and returns those projects' roots. None is
 * recorded if a finding has none of the fingerprints.
 */
export async function accept(project: Project, waivers: readonly Waiver[], against?: string): Promise<string[]> {
  for (const waiver of waivers) validateWaiver(waiver);
  const runs = recentRuns();
  const rootsOf = ({ accepted }: Waiver): string[] => {
    const holders = runs.flatMap(Object.entries<Found[string]>).filter(([, own]) => own[accepted] !== undefined);
    const stopped = holders.filter(([, own]) => own[accepted]);
    return [...new Set((stopped.length > 0 ? stopped : holders).map(([root]) => root))];
  };
  const missing = (): Waiver[] => waivers.filter((waiver) => rootsOf(waiver).length === 0);
  // The finding may come from a run elsewhere, as in CI.
  for (const revision of against === undefined ? [undefined, ...LIKELY_REVISIONS] : [against]) {
    if (missing().length > 0) runs.push(await findingsAgainst(project, revision, against !== undefined));
  }
  if (missing().length > 0) {
    const unknown = missing().map(({ accepted }) => accepted);
    throw new InputError(
      `No finding has the fingerprint ${unknown.join(", ")}. Run the check or diff that shows it, and copy it from there.`,
    );
  }

  const byRoot = new Map<string, Waiver[]>();
  for (const waiver of waivers) {
    const roots = rootsOf(waiver);
    const [root, rival] = roots.includes(project.root) ? [project.root] : roots;
    if (rival !== undefined) {
      const places = roots.map(displayName).join(" and ");
      throw new InputError(`${places} each have a finding ${waiver.accepted}. Run accept in the one that you mean.`);
    }
    append(byRoot, root as string, waiver);
  }
  for (const [root, own] of byRoot) await acceptFinding(root, ...own);
  return [...byRoot.keys()];
}

async function findingsAgainst(project: Project, against: string | undefined, isAsked: boolean): Promise<Found> {
  const { check } = await import("./check.js");
  const found: Found = {};
  try {
    await check(project, { paths: [project.root], against }, found);
  } catch (error) {
    if (isAsked || !(error instanceof InputError)) throw error;
  }
  return found;
}
