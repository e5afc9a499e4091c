import { lstatSync, readdirSync, statSync } from "node:fs";
import { InputError } from "../../json/input-error.js";
import { attempt } from "../../workspace/files/file-error.js";
import { identityOf, type Source, stateOf } from "../input/sources.js";

/** Throws where replacing a file would lose what another program has written to it, or is yet to write. */
export function refuseFilesInUse(files: readonly Source[]): void {
  const writers = files.length > 0 ? openForWriting() : undefined;
  for (const { name, identity, state } of files) {
    if (stateOf(attempt("read", name, () => statSync(name, { bigint: true }))) !== state) {
      throw new InputError(`${name} changed while it was being migrated; no file was replaced`);
    }
    const writer = writers?.get(identity);
    if (writer !== undefined) {
      throw new InputError(`Process ${writer} has ${name} open for writing; no file was replaced. Rotate it first.`);
    }
  }
}

/** The ids of processes, by the identity of a file that they have open for writing. Only Linux tells. */
function openForWriting(): Map<string, string> {
  const writers = new Map<string, string>();
  for (const id of ifVisible(() => readdirSync("/proc"))?.filter((name) => /^\d+$/.test(name)) ?? []) {
    for (const descriptor of ifVisible(() => readdirSync(`/proc/${id}/fd`)) ?? []) {
      const link = `/proc/${id}/fd/${descriptor}`;
      // The link's own permissions say how the file was opened.
      ifVisible(() => lstatSync(link).mode & 0o200 && writers.set(identityOf(statSync(link, { bigint: true })), id));
    }
  }
  return writers;
}

/** Processes end, and those of other users are closed to us. */
function ifVisible<T>(look: () => T): T | undefined {
  try {
    return look();
  } catch {
    return undefined;
  }
}
