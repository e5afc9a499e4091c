import { InputError } from "../json/input-error.js";
import { readTypeFolder } from "../workspace/layout.js";
import { updateLock } from "../workspace/lock/file.js";
import type { Project } from "../workspace/settings/project.js";
import type { Outcome } from "./writer.js";

/** Loads no contract, so that it works after the version's file is gone. */
export async function retire(project: Project, type: string, version: string, reason = ""): Promise<Outcome> {
  if (reason.trim() === "") throw new InputError("--retire needs --reason, to say why no reader needs the version.");
  await updateLock(project.root, (lock) => {
    const { versions, releases, retired } = readTypeFolder(project, type, lock);
    if (retired.has(version)) throw new InputError(`${type} ${version} is retired already.`);
    const known = new Set([
      ...releases.map((release) => release.version),
      ...versions.map((file) => file.version.text),
    ]);
    if (!known.has(version)) {
      throw new InputError(`${type} has no version ${version}. Its versions are: ${[...known].join(", ") || "none"}.`);
    }
    lock.retirements.push({ retired: type, version, reason });
  });
  return {
    lines: [`Retired ${type} ${version}. Remove it from the contract; its files and fixtures may then go too.`],
  };
}
