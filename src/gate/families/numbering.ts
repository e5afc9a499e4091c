import { append } from "../../collections/groups.js";
import { nextVersion, parseVersion, type Version } from "../../runtime/version.js";
import type { JudgedPair } from "../pair.js";
import { problem } from "../problems.js";
import type { GatedChange, Problem } from "../report.js";
import type { Waivers } from "../waivers.js";

/** One problem for each version whose number promises less than its change. The findings say what the change is. */
export function understatedVersions(pairs: readonly JudgedPair[], waivers: Waivers): Problem[] {
  const byFile = new Map<string, JudgedPair[]>();
  for (const judged of pairs) {
    const { file, versions } = judged.pair.about;
    if (versions) append(byFile, file, judged);
  }
  return [...byFile].flatMap(([file, against]) => {
    const broken = against.filter(({ comparisons }) => comparisons.some(({ changes }) => changes.some(isBreak)));
    // A draft has no number to be wrong, and its breaks stop the gate by themselves.
    if (broken[0]) return versionsOf(broken[0]).new === "next" ? [] : [understatedBreak(file, broken)];
    const grown = against.find(
      ({ pair, comparisons }) =>
        pair.about.versions?.declared === "patch" && comparisons.some(({ bump }) => bump === "minor"),
    );
    return grown ? [understatedGrowth(file, grown, waivers)] : [];
  });
}

/** A finding that stops the gate only because the settings raise its rule says nothing about the number. */
function isBreak({ effect, severity, level }: GatedChange): boolean {
  return effect === "blocks" && severity === "breaking" && level === undefined;
}

function versionsOf({ pair }: JudgedPair): { type: string; old: string; new: string } {
  return pair.about.versions as NonNullable<typeof pair.about.versions>;
}

function understatedBreak(file: string, broken: readonly JudgedPair[]): Problem {
  const [first] = broken as [JudgedPair];
  const { type, new: name } = versionsOf(first);
  const victims = broken.map((judged) => versionsOf(judged).old).reverse();
  const breaks = `breaks ${victims.join(", ")}`;
  const major = nextVersion(first.pair.newest as Version, "major") ?? "as a new major";
  const changes = broken.flatMap(({ comparisons }) => comparisons.flatMap((comparison) => comparison.changes));
  const fingerprints = new Set(changes.flatMap(({ effect, fingerprint }) => (effect === "blocks" ? fingerprint : [])));
  const command = `schemaferry accept ${[...fingerprints].join(" ")} --reason TEXT`;
  const isSchemaVer = first.pair.newest?.spelling === "schemaver" && !broken.some(({ pair }) => pair.isRevision);
  const revision = isSchemaVer ? " (a REVISION will do if some old data still fits)" : "";
  const fix = `Undo the break, number the version ${major}${revision}, or accept it: ${command}`;
  return problem("version-understated", "error", file, `${type} ${name} ${breaks}, but its major is the same.`, fix);
}

function understatedGrowth(file: string, grown: JudgedPair, waivers: Waivers): Problem {
  const { type, old, new: name } = versionsOf(grown);
  const message = `${type} ${name} is numbered as a patch, but does not accept the same documents as ${old}.`;
  const fix = `Number it ${nextVersion(parseVersion(old) as Version, "minor")}.`;
  return waivers.apply(problem("version-understated", "error", file, message, fix), grown.pair.scope ?? "", name);
}
