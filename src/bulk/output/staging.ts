import * as fs from "node:fs";
import { dirname, join } from "node:path";
import { InputError } from "../../json/input-error.js";
import { attempt } from "../../workspace/files/file-error.js";
import { type Access, inherit, modeWithin, restrict } from "./access.js";
import { append } from "./append.js";
import { descriptorOf, realTarget } from "./destination.js";
import { descriptorSink, fileSink, type Sink } from "./sink.js";
import { temporaryIn } from "./temporary.js";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** Puts a hidden file or folder in its place. */
type Publish = (temporary: string, target: string) => void;

/**
 * Outputs that appear whole or not at all. Each is written under a hidden name beside its own, flushed to the
 * disk, and published by `commit`. Only a kill that cannot be caught leaves a hidden file, until the next run.
 */
export class Staging {
  private readonly staged = new Map<string, { temporary: string; target: string; publish: Publish }>();

  constructor() {
    process.on("exit", this.discard);
    for (const signal of SIGNALS) process.on(signal, this.interrupted);
  }

  /** A file keeps the permissions of the one that it replaces. Any other gets none that `inputs` lack. */
  file(path: string, inputs: readonly Access[], { gzip = false, appends = false }): Sink {
    return attempt("write", path, () => {
      const existing = fs.statSync(path, { throwIfNoEntry: false });
      // A device or a pipe cannot be replaced, and holds nothing that could be left partial.
      if (existing && !existing.isFile()) return fileSink(path, fs.openSync(path, "a"), gzip, false);
      const held = descriptorOf(path);
      if (held !== undefined) return descriptorSink(path, held);
      if (existing && appends) fs.accessSync(path, fs.constants.R_OK | fs.constants.W_OK);

      const temporary = this.stage(path, appends ? (from, to) => append(from, to, gzip, inputs) : fs.renameSync);
      if (!existing || appends) return fileSink(path, create(temporary, inputs), gzip, !appends);
      const descriptor = fs.openSync(temporary, "wx", 0o600);
      inherit(descriptor, existing);
      return fileSink(path, descriptor, gzip, true);
    });
  }

  /** A folder, as a function that opens the files in it. */
  folder(path: string): (relative: string, input: Access, gzip: boolean) => Sink {
    const folders = new Set<string>();
    const root = attempt("write", path, () => {
      const existing = fs.statSync(path, { throwIfNoEntry: false });
      if (existing && fs.readdirSync(path).length > 0) {
        throw new InputError(`${path} is a folder that is not empty; give --out a new one`);
      }
      const staged = this.stage(path, (temporary, target) => {
        for (const folder of folders) flushFolder(folder);
        // Windows renames nothing onto a folder, not even an empty one.
        if (existing) fs.rmdirSync(target);
        fs.renameSync(temporary, target);
      });
      fs.mkdirSync(staged, { mode: existing?.mode });
      return staged;
    });
    return (relative, input, gzip) =>
      attempt("write", join(path, relative), () => {
        const file = join(root, relative);
        fs.mkdirSync(dirname(file), { recursive: true });
        for (let folder = dirname(file); folder.startsWith(root); folder = dirname(folder)) folders.add(folder);
        return fileSink(join(path, relative), create(file, [input]), gzip, true);
      });
  }

  /** Leaves `path` as it is. */
  withdraw(path: string): void {
    const entry = this.staged.get(path);
    if (entry !== undefined) fs.rmSync(entry.temporary, { force: true, recursive: true });
    this.staged.delete(path);
  }

  /** Publishes `paths` in order, and returns once that would outlast a power cut. Their sinks must be closed. */
  commit(paths: readonly string[] = [...this.staged.keys()]): void {
    const folders = new Set<string>();
    for (const [index, path] of paths.entries()) {
      const entry = this.staged.get(path);
      if (entry === undefined) continue;
      const name = index === 0 ? path : `${path} (those up to ${paths[index - 1]} are already replaced)`;
      attempt("write", name, () => entry.publish(entry.temporary, entry.target));
      folders.add(dirname(entry.target));
      this.withdraw(path);
    }
    for (const folder of folders) attempt("flush", folder, () => flushFolder(folder));
  }

  /** Removes whatever was not committed. */
  readonly discard = (): void => {
    for (const path of this.staged.keys()) this.withdraw(path);
    process.off("exit", this.discard);
    for (const signal of SIGNALS) process.off(signal, this.interrupted);
  };

  private readonly interrupted = (signal: NodeJS.Signals): void => {
    this.discard();
    process.kill(process.pid, signal);
  };

  private stage(path: string, publish: Publish): string {
    // A link stays a link: what it points to is written.
    const target = realTarget(path);
    const temporary = temporaryIn(dirname(target));
    this.staged.set(path, { temporary, target, publish });
    return temporary;
  }
}

function create(path: string, inputs: readonly Access[]): number {
  const descriptor = fs.openSync(path, "wx", 0o666 & modeWithin(inputs, process.getegid?.() ?? 0));
  // The folder may have given the file a group other than ours.
  restrict(descriptor, inputs);
  return descriptor;
}

/** Puts a folder's names on the disk. Windows cannot, nor can some file systems, nor a user who may not list it. */
function flushFolder(path: string): void {
  if (process.platform === "win32") return;
  try {
    const descriptor = fs.openSync(path, "r");
    try {
      fs.fsyncSync(descriptor);
    } finally {
      fs.closeSync(descriptor);
    }
  } catch (error) {
    if (!["EINVAL", "ENOTSUP", "EACCES"].includes((error as NodeJS.ErrnoException).code ?? "")) throw error;
  }
}
