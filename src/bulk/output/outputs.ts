import { statSync } from "node:fs";
import { InputError } from "../../json/input-error.js";
import { attempt } from "../../workspace/files/file-error.js";
import type { OpenFile } from "../input/read.js";
import type { InputForm } from "../input/scanner.js";
import { identityOf } from "../input/sources.js";
import type { Destination } from "./destination.js";
import { type Sink, streamSink } from "./sink.js";
import { Staging } from "./staging.js";
import { RecordWriter } from "./writer.js";

/** A flush mostly waits for the disk, which a folder of small files must not do one file at a time. */
const FLUSHES_AT_ONCE = 32;

const isGzipName = (path: string): boolean => /\.gz$/i.test(path);

/** Everything that one run writes. No file changes before `commit`. */
export class Outputs {
  private readonly staging = new Staging();
  private rejects: Sink | undefined;
  private openInFolder: ((relative: string, gzip: boolean) => Sink) | undefined;
  private current: { file: OpenFile; writer: RecordWriter; changed: boolean } | undefined;
  private readonly closing: Promise<void>[] = [];
  private readonly replaced: OpenFile[] = [];

  constructor(private readonly destination: Destination) {}

  /** Comes before any other output, so that the rejects are in place before an input loses them. */
  openRejects(path: string): void {
    // After a run in place, the rejects file holds the only copy of its records.
    const append = this.destination.kind === "in-place";
    this.rejects = this.staging.file(path, { gzip: isGzipName(path), append });
  }

  async begin(file: OpenFile, form: InputForm): Promise<void> {
    const { kind } = this.destination;
    if (this.current !== undefined && (kind === "stdout" || kind === "file")) return;
    await this.closeCurrent();
    this.current = { file, writer: new RecordWriter(this.open(file), form), changed: false };
  }

  /** `changed` says that the bytes stand for something other than the records that were read. */
  async write(bytes: Uint8Array, changed: boolean): Promise<void> {
    if (this.current === undefined) throw new Error("No file has begun");
    this.current.changed ||= changed;
    await this.current.writer.write(bytes);
  }

  async reject(bytes: Uint8Array | string): Promise<void> {
    if (this.current !== undefined) this.current.changed = true;
    await this.rejects?.write(bytes);
  }

  async commit(): Promise<void> {
    await this.closeCurrent();
    await Promise.all([...this.closing, this.rejects?.close()]);
    for (const { name, stats, size } of this.replaced) {
      const now = attempt("read", name, () => statSync(name));
      if (identityOf(now) !== identityOf(stats) || now.size !== size || now.mtimeMs !== stats.mtimeMs) {
        throw new InputError(`${name} changed while it was being migrated; no file was replaced`);
      }
    }
    this.staging.commit();
  }

  discard(): void {
    this.staging.discard();
  }

  private open(file: OpenFile): Sink {
    const { destination, staging } = this;
    switch (destination.kind) {
      case "stdout":
        return streamSink("to standard output", process.stdout);
      case "file":
        return staging.file(destination.path, { gzip: isGzipName(destination.path) });
      case "folder":
        this.openInFolder ??= staging.folder(destination.path);
        return this.openInFolder(file.relative, file.gzip);
      case "in-place":
        return staging.file(file.name, { gzip: file.gzip });
    }
  }

  private async closeCurrent(): Promise<void> {
    if (this.current === undefined) return;
    const { file, writer, changed } = this.current;
    const inPlace = this.destination.kind === "in-place";
    // A file that would lose every record stays whole: its name may be an artifact's key, or it is no store at all.
    const stays = inPlace && (!changed || writer.isEmpty);
    if (inPlace && !stays) this.replaced.push(file);
    const closed = writer.close().then(() => {
      if (stays) this.staging.withdraw(file.name);
    });
    closed.catch(() => {}); // Reported when its turn comes to be awaited.
    if (this.closing.push(closed) > FLUSHES_AT_ONCE) await this.closing.shift();
  }
}
