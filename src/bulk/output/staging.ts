import * as fs from "node:fs";
import { basename, dirname, join } from "node:path";
import { InputError } from "../../json/input-error.js";
import { attempt } from "../../workspace/files/file-error.js";
import { type Sink, streamSink } from "./sink.js";
import { temporaryIn } from "./temporary.js";

/** Names for a stream that is already open, even where the shell has pointed it at a file. */
const DESCRIPTOR = /^\/dev\/(?:stdout|stderr|fd\/\d+)$/;
const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/**
 * Outputs that appear whole or not at all. Each is written under a hidden name beside its own, flushed to the
 * disk, and renamed by `commit`. Only a kill that cannot be caught leaves a hidden file, until the next run.
 */
export class Staging {
  private readonly staged = new Map<string, { temporary: string; target: string }>();

  constructor() {
    process.on("exit", this.discard);
    for (const signal of SIGNALS) process.on(signal, this.interrupted);
  }

  /** A file that keeps the permissions of the one that it replaces, and with `append` its content. */
  file(path: string, { gzip = false, append = false } = {}): Sink {
    return attempt("write", path, () => {
      const existing = fs.statSync(path, { throwIfNoEntry: false });
      // A device or a pipe cannot be replaced, and holds nothing that could be left partial.
      if (existing && (!existing.isFile() || DESCRIPTOR.test(path)))
        return sinkOf(path, fs.openSync(path, "a"), gzip, false);
      const temporary = this.stage(path, existing !== undefined);
      const descriptor = fs.openSync(temporary, "ax", existing ? 0o600 : 0o666);
      if (existing) {
        if (append) fs.copyFileSync(path, temporary);
        if (append && !gzip && endsInMidLine(path, existing.size)) fs.writeSync(descriptor, "\n");
        if (process.getuid?.() === 0) fs.fchownSync(descriptor, existing.uid, existing.gid);
        fs.fchmodSync(descriptor, existing.mode);
      }
      return sinkOf(path, descriptor, gzip, true);
    });
  }

  /** A folder, as a function that opens the files in it. */
  folder(path: string): (relative: string, gzip: boolean) => Sink {
    const temporary = attempt("write", path, () => {
      const exists = fs.existsSync(path);
      if (exists && fs.readdirSync(path).length > 0) {
        throw new InputError(`${path} is a folder that is not empty; give --out a new one`);
      }
      const staged = this.stage(path, exists);
      fs.mkdirSync(staged);
      return staged;
    });
    return (relative, gzip) =>
      attempt("write", join(path, relative), () => {
        fs.mkdirSync(dirname(join(temporary, relative)), { recursive: true });
        return sinkOf(join(path, relative), fs.openSync(join(temporary, relative), "wx"), gzip, true);
      });
  }

  /** Leaves `path` as it is. */
  withdraw(path: string): void {
    const entry = this.staged.get(path);
    if (entry !== undefined) fs.rmSync(entry.temporary, { force: true, recursive: true });
    this.staged.delete(path);
  }

  /** Renames in the order of staging. Every sink must be closed. */
  commit(): void {
    for (const [path, { temporary, target }] of this.staged) {
      attempt("write", path, () => fs.renameSync(temporary, target));
      this.staged.delete(path);
    }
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

  private stage(path: string, exists: boolean): string {
    // A link stays a link: what it points to is replaced.
    const target = exists ? fs.realpathSync(path) : join(dirname(path), basename(path));
    const temporary = temporaryIn(dirname(target));
    this.staged.set(path, { temporary, target });
    return temporary;
  }
}

function endsInMidLine(path: string, size: number): boolean {
  const [descriptor, last] = [fs.openSync(path, "r"), Buffer.from("\n")];
  if (size > 0) fs.readSync(descriptor, last, 0, 1, size - 1);
  fs.closeSync(descriptor);
  return last.toString() !== "\n";
}

function sinkOf(name: string, fd: number, gzip: boolean, flush: boolean): Sink {
  return streamSink(name, fs.createWriteStream("", { fd, flush }), gzip);
}
