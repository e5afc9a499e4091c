import { closeSync, createReadStream, openSync, readSync } from "node:fs";
import { addAbortSignal, pipeline } from "node:stream";
import { setImmediate } from "node:timers/promises";
import { createGunzip } from "node:zlib";
import { InputError } from "../../json/input-error.js";
import { fileError } from "../../workspace/files/file-error.js";
import type { Source } from "./sources.js";

/** Large enough to hide the cost of passing a batch to a thread, small enough to stay in the processor's cache. */
const CHUNK_BYTES = 256 * 1024;
const GZIP_MAGIC = Buffer.from([0x1f, 0x8b]);
/** The buffers of files that are closed. An object store holds one artifact a file. */
const idle: Buffer[] = [];

export interface ReadOptions {
  signal: AbortSignal;
  /** Hears of stored bytes, which for a gzip file are the compressed ones. */
  onRead(bytes: number): void;
}

/** Each chunk holds good only until the next is asked for. */
export type Chunks = AsyncGenerator<Buffer>;

export async function openSource(source: Source, options: ReadOptions): Promise<{ gzip: boolean; chunks: Chunks }> {
  const [gzip, chunks] = await peek(storedChunks(source, options), (head, isWhole) =>
    head.length < GZIP_MAGIC.length && !isWhole ? undefined : GZIP_MAGIC.equals(head.subarray(0, GZIP_MAGIC.length)),
  );
  return { gzip, chunks: gzip ? decompress(source.name, chunks) : chunks };
}

/** Reads until `tell` has an answer, which it must have at the end. Gives that answer, and all the chunks again. */
export async function peek<T>(
  chunks: Chunks,
  tell: (head: Buffer, isWhole: boolean) => T | undefined,
): Promise<[T, Chunks]> {
  let head = Buffer.alloc(0);
  async function* all(): Chunks {
    yield head;
    yield* chunks;
  }
  for (;;) {
    const { value, done = false } = await chunks.next();
    if (!done) head = Buffer.concat([head, value]);
    const answer = tell(head, done);
    if (answer !== undefined) return [answer, all()];
  }
}

async function* storedChunks({ name, path, size }: Source, { signal, onRead }: ReadOptions): Chunks {
  try {
    const pipe = path === undefined ? process.stdin : size === undefined && createReadStream(path);
    for await (const chunk of pipe ? addAbortSignal(signal, pipe) : fileChunks(path as string)) {
      onRead(chunk.length);
      yield chunk;
    }
  } catch (error) {
    throw fileError("read", name, error);
  }
}

/**
 * Reads into one buffer again and again, for the reason that `Slabs` gives. An asynchronous read would wait for a free
 * core while the threads use them all, so this one blocks, and then lets signals and the threads' results in.
 */
async function* fileChunks(path: string): Chunks {
  const file = openSync(path, "r");
  const buffer = idle.pop() ?? Buffer.allocUnsafeSlow(CHUNK_BYTES);
  try {
    for (let size = readSync(file, buffer); size > 0; size = readSync(file, buffer)) {
      yield buffer.subarray(0, size);
      await setImmediate();
    }
  } finally {
    closeSync(file);
    idle.push(buffer);
  }
}

async function* decompress(name: string, compressed: Chunks): Chunks {
  const gunzip = createGunzip({ chunkSize: CHUNK_BYTES });
  let size = 0;
  let contentEnd = 0;
  async function* measured(): Chunks {
    for await (const chunk of compressed) {
      // zlib stops without a word at a zero byte after a member. Zeros alone are padding; anything else is data.
      const last = chunk.findLastIndex((byte) => byte !== 0);
      if (last >= 0) contentEnd = size + last + 1;
      size += chunk.length;
      yield Buffer.from(chunk);
    }
  }
  try {
    // A failure on either side surfaces where `gunzip` is read.
    yield* pipeline(measured, gunzip, () => {});
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (!code?.startsWith("Z_")) throw error;
    throw new InputError(`${name}: the gzip data is ${code === "Z_BUF_ERROR" ? "cut short" : "damaged"} (${message})`);
  }
  if (gunzip.bytesWritten < contentEnd) throw new InputError(`${name}: other data follows the end of the gzip data`);
}
