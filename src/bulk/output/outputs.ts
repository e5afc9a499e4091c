import { Char } from "../../json/parse/char.js";
import type { InputForm } from "../input/scanner.js";
import type { OpenFile } from "../input/sources.js";
import type { Access } from "./access.js";
import { type Destination, refuseSameFile } from "./destination.js";
import { refuseFilesInUse } from "./in-use.js";
import { type Sink, stdoutSink } from "./sink.js";
import { Staging } from "./staging.js";

/** A flush mostly waits for the disk, which a folder of small files must not do one file at a time. */
const FLUSHES_AT_ONCE = 32;

const isGzipName = (path: string): boolean => /\.gz$/i.test(path);

/** Everything that one run writes. No file changes before `commit`. */
export class Outputs {
  private readonly staging = new Staging();
  private rejects: { path: string; sink: Sink } | undefined;
  private openInFolder: ReturnType<Staging["folder"]> | undefined;
  private current: { file: OpenFile; form: InputForm; sink: Sink; isEmpty: boolean; changed: boolean } | undefined;
  private readonly closing: Promise<void>[] = [];
  private readonly replaced: OpenFile[] = [];

  constructor(
    private readonly destination: Destination,
    private readonly inputs: readonly Access[],
  ) {}

  /** The file is only ever added to: after a run in place, or on a stream, it holds the only copy of its records. */
  openRejects(path: string): void {
    this.rejects = { path, sink: this.staging.file(path, this.inputs, { gzip: isGzipName(path), appends: true }) };
  }

  async begin(file: OpenFile, form: InputForm): Promise<void> {
    const { kind } = this.destination;
    if (this.current !== undefined && (kind === "stdout" || kind === "file")) return;
    await this.closeCurrent();
    this.current = { file, form, sink: this.open(file), isEmpty: true, changed: false };
  }

  /** `changed` says that the bytes stand for something other than the records that were read. */
  async write(bytes: Uint8Array, changed: boolean): Promise<void> {
    const { current } = this;
    if (current === undefined) throw new Error("No file has begun");
    if (bytes.length === 0) return;
    // Each item of an array comes after a comma.
    if (current.form === "array" && current.isEmpty) bytes[0] = Char.OpenBracket;
    current.isEmpty = false;
    current.changed ||= changed;
    await current.sink.write(bytes);
  }

  async reject(bytes: Uint8Array | string): Promise<void> {
    if (this.current !== undefined) this.current.changed = true;
    await this.rejects?.sink.write(bytes);
  }

  async commit(): Promise<void> {
    await this.closeCurrent();
    const { destination, rejects } = this;
    await Promise.all([...this.closing, rejects?.sink.close()]);
    refuseFilesInUse(this.replaced);
    if (rejects !== undefined) {
      // The rejects are on the disk before an input loses them.
      this.staging.commit([rejects.path]);
      // Two new names that differ only in case show themselves as one file only now.
      if (destination.kind === "file") refuseSameFile(destination.path, rejects.path);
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
        return stdoutSink();
      case "file":
        return staging.file(destination.path, this.inputs, { gzip: isGzipName(destination.path) });
      case "folder":
        this.openInFolder ??= staging.folder(destination.path);
        return this.openInFolder(file.relative, file, file.gzip);
      case "in-place":
        return staging.file(file.name, [file], { gzip: file.gzip });
    }
  }

  private async closeCurrent(): Promise<void> {
    if (this.current === undefined) return;
    const { file, form, sink, isEmpty, changed } = this.current;
    if (form === "array") await sink.write(isEmpty ? "[]\n" : "\n]\n");
    const inPlace = this.destination.kind === "in-place";
    // A file that would lose every record stays whole: its name may be an artifact's key, or it is no store at all.
    const stays = inPlace && (!changed || isEmpty);
    if (inPlace && !stays) this.replaced.push(file);
    const closed = sink.close().then(() => {
      if (stays) this.staging.withdraw(file.name);
    });
    closed.catch(() => {}); // Reported when its turn comes to be awaited.
    if (this.closing.push(closed) > FLUSHES_AT_ONCE) await this.closing.shift();
  }
}
