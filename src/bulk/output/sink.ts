import { closeSync, fstatSync, fsync, fsyncSync, writeFileSync } from "node:fs";
import { finished } from "node:stream/promises";
import { promisify } from "node:util";
import { createGzip } from "node:zlib";
import { fileError } from "../../workspace/files/file-error.js";
import { Flusher } from "./flusher.js";

/** Somewhere to write. A write settles once its bytes are taken, which holds reading back to the pace of writing. */
export interface Sink {
  write(bytes: Uint8Array | string): Promise<void>;
  close(): Promise<void>;
}

/**
 * A file that was opened for this sink, which closes it. Writes block: an asynchronous one would wait for a free core
 * while the threads use them all.
 */
export function fileSink(name: string, fd: number, gzip: boolean, flush: boolean): Sink {
  const flusher = flush ? new Flusher(fd) : undefined;
  function write(bytes: Uint8Array | string): void {
    writeFileSync(fd, bytes);
    flusher?.wrote(bytes.length);
  }
  async function close(): Promise<void> {
    await flusher?.finish();
    if (flush) await promisify(fsync)(fd);
    closeSync(fd);
  }
  return named(name, gzip ? compressing(write, close) : { write, close });
}

/** A file that the shell has opened. Opening it again would give a second position, and one writer would overwrite the other. */
export function descriptorSink(name: string, fd: number): Sink {
  return named(name, { write: (bytes) => writeFileSync(fd, bytes), close: () => fsyncSync(fd) });
}

export function stdoutSink(): Sink {
  const name = "to standard output";
  if (fstatSync(1).isFile()) return descriptorSink(name, 1);
  // The write that fails reports the error.
  const stdout = process.stdout.on("error", () => {});
  return named(name, { write: promisify(stdout.write.bind(stdout)), close() {} });
}

function compressing(write: (bytes: Uint8Array) => void, close: () => Promise<void>): Sink {
  let failure: unknown;
  const gzip = createGzip({ chunkSize: 128 * 1024 }).on("data", (bytes: Buffer) => {
    try {
      if (failure === undefined) write(bytes);
    } catch (error) {
      failure = error;
    }
  });
  const check = (): void => {
    if (failure !== undefined) throw failure;
  };
  return {
    write: (bytes) => new Promise((resolve) => gzip.write(bytes, resolve)).then(check),
    close: () => finished(gzip.end()).then(check).then(close),
  };
}

/** Words the sink's failures. */
function named(name: string, sink: { write(bytes: Uint8Array | string): unknown; close(): unknown }): Sink {
  async function attempt(action: () => unknown): Promise<void> {
    try {
      await action();
    } catch (error) {
      // A reader that has seen enough, as `head` does, is no fault to report.
      throw (error as NodeJS.ErrnoException).code === "EPIPE" ? error : fileError("write", name, error);
    }
  }
  return { write: (bytes) => attempt(() => sink.write(bytes)), close: () => attempt(sink.close) };
}
