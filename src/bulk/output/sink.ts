import { createWriteStream, fstatSync, fsyncSync } from "node:fs";
import type { Writable } from "node:stream";
import { finished, pipeline } from "node:stream/promises";
import { createGzip } from "node:zlib";
import { attempt, fileError } from "../../workspace/files/file-error.js";
import { Flusher } from "./flusher.js";

/** Somewhere to write. A write settles once its bytes are taken, which holds reading back to the pace of writing. */
export interface Sink {
  write(bytes: Uint8Array | string): Promise<void>;
  close(): Promise<void>;
}

/** A file that was opened for this sink, which closes it. */
export function fileSink(name: string, fd: number, gzip: boolean, flush: boolean): Sink {
  const sink = streamSink(name, createWriteStream("", { fd, flush }), gzip);
  if (!flush) return sink;
  const flusher = new Flusher(fd);
  return {
    write: (bytes) => sink.write(bytes).then(() => flusher.wrote(bytes.length)),
    async close() {
      await flusher.finish().catch((error: unknown) => Promise.reject(fileError("write", name, error)));
      await sink.close();
    },
  };
}

/** A file that the shell has opened. Opening it again would give a second position, and one writer would overwrite the other. */
export function descriptorSink(name: string, fd: number): Sink {
  const { write } = streamSink(name, createWriteStream("", { fd, autoClose: false }));
  return { write, close: async () => attempt("write", name, () => fsyncSync(fd)) };
}

export function stdoutSink(): Sink {
  const name = "to standard output";
  if (fstatSync(1).isFile()) return descriptorSink(name, 1);
  return { write: streamSink(name, process.stdout).write, close: async () => {} };
}

function streamSink(name: string, stream: Writable, gzip = false): Sink {
  const entry = gzip ? createGzip({ chunkSize: 128 * 1024 }) : stream;
  const ended = gzip ? pipeline(entry as Writable & AsyncIterable<Buffer>, stream) : finished(stream);
  let failure: unknown;
  let interrupt: ((error: unknown) => void) | undefined;
  ended.catch((error: unknown) => {
    failure = error;
    interrupt?.(error);
  });

  function fail(error: unknown): never {
    // A reader that has seen enough, as `head` does, is no fault to report.
    throw (error as NodeJS.ErrnoException).code === "EPIPE" ? error : fileError("write", name, error);
  }

  return {
    write: (bytes) =>
      new Promise<void>((resolve, reject) => {
        if (failure !== undefined) return reject(failure);
        // A compressor whose file has failed never calls back.
        interrupt = reject;
        entry.write(bytes, (error) => (error ? ended.then(() => reject(error), reject) : resolve()));
      }).catch(fail),
    close: async () => {
      entry.end();
      await ended.catch(fail);
    },
  };
}
