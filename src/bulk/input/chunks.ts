import { readFileSync } from "node:fs";
import { open } from "node:fs/promises";
import { addAbortSignal, pipeline } from "node:stream";
import { createGunzip } from "node:zlib";
import { InputError } from "../../json/input-error.js";
import { fileError } from "../../workspace/files/file-error.js";
import type { Source } from "./sources.js";

/** Large enough to hide the cost of passing a batch to a thread, small enough to stay in the processor's cache. */
const CHUNK_BYTES = 256 * 1024;
const GZIP_MAGIC = Buffer.from([0x1f, 0x8b]);

export interface ReadOptions {
  signal: AbortSignal;
  /** Hears of stored bytes, which for a gzip file are the compressed ones. */
  onRead?: ((bytes: number) => void) | undefined;
}

export interface OpenedSource {
  gzip: boolean;
  /** Each holds good only until the next is asked for. */
  chunks: AsyncGenerator<Buffer>;
}

export async function openSource(source: Source, options: ReadOptions): Promise<OpenedSource> {
  const stored = storedChunks(source, options);
  const head: Buffer[] = [];
  for (let size = 0; size < GZIP_MAGIC.length; ) {
    const { value, done } = await stored.next();
    if (done) break;
    head.push(Buffer.from(value));
    size += value.length;
  }
  const gzip = GZIP_MAGIC.equals(Buffer.concat(head, GZIP_MAGIC.length));
  const chunks = (async function* () {
    yield* head.splice(0);
    yield* stored;
  })();
  return { gzip, chunks: gzip ? decompress(source.name, chunks) : chunks };
}

async function* storedChunks({ name, path, size }: Source, { signal, onRead }: ReadOptions): AsyncGenerator<Buffer> {
  try {
    for await (const chunk of read()) {
      onRead?.(chunk.length);
      yield chunk;
    }
  } catch (error) {
    throw fileError("read", name, error);
  }

  function read(): AsyncIterable<Buffer> | Buffer[] {
    if (path === undefined) return addAbortSignal(signal, process.stdin);
    // An object store holds one artifact a file, and a stream costs more than reading such a file does.
    if (size !== undefined && size <= CHUNK_BYTES) return [readFileSync(path)];
    return fileChunks(path);
  }
}

/** Reads into one buffer again and again, for the reason that `Slabs` gives. */
async function* fileChunks(path: string): AsyncGenerator<Buffer> {
  const file = await open(path);
  const buffer = Buffer.allocUnsafeSlow(CHUNK_BYTES);
  try {
    for (let read = await file.read(buffer); read.bytesRead > 0; read = await file.read(buffer)) {
      yield buffer.subarray(0, read.bytesRead);
    }
  } finally {
    await file.close();
  }
}

async function* decompress(name: string, compressed: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  const gunzip = createGunzip({ chunkSize: CHUNK_BYTES });
  let size = 0;
  let contentEnd = 0;
  async function* measured(): AsyncGenerator<Buffer> {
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
