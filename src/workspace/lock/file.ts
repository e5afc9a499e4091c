import { existsSync, mkdirSync, rmdirSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { InputError } from "../../json/input-error.js";
import { displayName, readIfPresent, writeAtomically } from "../files/disk.js";
import { fileError } from "../files/file-error.js";
import { type Revision, workingTree } from "../files/revision.js";
import { LOCK_FILE } from "../settings/project.js";
import { emptyLock, formatLock, type Lock, parseLock } from "./format.js";

/** An absent file is an empty lock. */
export function readLock(root: string, revision: Revision = workingTree): Lock {
  const path = join(root, LOCK_FILE);
  const content = revision.read(path);
  return content === undefined ? emptyLock() : parseLock(new TextDecoder().decode(content), revision.nameOf(path));
}

/** Reads, changes and replaces the lock file, with other processes kept out in between. */
export async function updateLock(root: string, change: (lock: Lock) => void): Promise<void> {
  const path = join(root, LOCK_FILE);
  const mutex = `${path}.busy`;
  await acquire(mutex);
  try {
    const earlier = readIfPresent(path);
    const lock = readLock(root);
    change(lock);
    const attributes = join(root, ".gitattributes");
    if (!existsSync(path) && !existsSync(attributes)) writeAtomically(attributes, `${LOCK_FILE} merge=union\n`);
    writeAtomically(path, formatLock(lock, earlier && new TextDecoder().decode(earlier)));
  } finally {
    rmdirSync(mutex);
  }
}

async function acquire(mutex: string): Promise<void> {
  for (let tries = 0; tries < 100; tries++) {
    try {
      return void mkdirSync(mutex);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw fileError("write", LOCK_FILE, error);
      await setTimeout(30);
    }
  }
  throw new InputError(`Another command is writing ${LOCK_FILE}. If none is running, remove ${displayName(mutex)}.`);
}
