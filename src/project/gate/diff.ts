import { openArgument } from "../files/argument.js";
import { SchemaFiles } from "../files/schema-files.js";
import { readLock } from "../lock/file.js";
import { Waivers } from "../lock/waivers.js";
import type { Project } from "../settings/project.js";
import { conclude } from "./conclude.js";
import { judgePair } from "./pair.js";
import type { Report } from "./report.js";

/** Compares two arguments of the form `FILE` or `FILE#/pointer`. Fingerprints leave their names out, as `compare`'s do. */
export function diff(project: Project, oldArgument: string, newArgument: string): Report {
  const files = new SchemaFiles(project);
  const [old, next] = [openArgument(oldArgument, files), openArgument(newArgument, files)];
  const waivers = new Waivers(readLock(project.root).waivers, project.root);
  const pair = judgePair(
    { old, next, policy: files.policyOf(next.path), about: { file: next.document.name } },
    waivers,
  );
  return conclude(project, { command: "diff", counts: { schemas: 2 }, pairs: [pair], problems: waivers.expired() });
}
