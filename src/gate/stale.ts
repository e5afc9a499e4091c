import { orNothing } from "../workspace/files/file-error.js";
import type { SchemaFiles } from "../workspace/schemas/schema-files.js";
import { asEdits } from "./edits.js";
import type { Family } from "./families/family.js";
import { understatedVersions } from "./families/numbering.js";
import { judgePair } from "./pair.js";
import type { Problem } from "./report.js";
import { versionPairs } from "./versions.js";
import type { Waivers } from "./waivers.js";

/**
 * The waivers that nothing needs. A run against a revision passes over `unchanged` versions, so before it calls a
 * waiver stale it looks whether their old findings need it.
 */
export function staleWaivers(
  waivers: Waivers,
  unchanged: readonly string[],
  families: readonly Family[],
  files: SchemaFiles,
): Problem[] {
  if (unchanged.length === 0 || waivers.stale().length === 0) return waivers.stale();
  const stale = orNothing(() => {
    const pairs = versionPairs(new Set(unchanged), families, files)
      .filter(({ about }) => about.versions?.declared !== "major")
      .map((pair) => judgePair(pair, waivers));
    understatedVersions(asEdits(pairs, waivers), waivers);
    return waivers.stale();
  });
  // An unchanged file that cannot be read must not fail the run, and leaves it open which waivers are needed.
  return stale ?? [];
}
