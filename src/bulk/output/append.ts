import * as fs from "node:fs";
import { type Access, restrict } from "./access.js";

const CHUNK_BYTES = 4 << 20;
const NEWLINE = Buffer.from("\n");

/**
 * Adds one file to the end of another, and flushes it. Nothing is renamed, so what another run adds meanwhile stays.
 * `inputs` are the files that the records came from.
 */
export function append(from: string, to: string, gzip: boolean, inputs: readonly Access[]): void {
  const source = fs.openSync(from, "r");
  const target = fs.openSync(to, "a+", fs.fstatSync(source).mode);
  const { size } = fs.fstatSync(target);
  let added = 0;
  const write = (bytes: Buffer): void => {
    for (const end = added + bytes.length; added < end; ) added += fs.writeSync(target, bytes.subarray(added - end));
  };
  try {
    const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
    for (let length = fs.readSync(source, chunk); length > 0; length = fs.readSync(source, chunk)) {
      if (added === 0) restrict(target, inputs);
      if (added === 0 && !gzip && endsInMidLine(target, size)) write(NEWLINE);
      write(chunk.subarray(0, length));
    }
    fs.fsyncSync(target);
  } catch (error) {
    // Half a gzip member would hide all that later runs add.
    if (added > 0 && fs.fstatSync(target).size === size + added) fs.truncateSync(to, size);
    throw error;
  } finally {
    fs.closeSync(source);
    fs.closeSync(target);
  }
}

function endsInMidLine(descriptor: number, size: number): boolean {
  const last = Buffer.from(NEWLINE);
  if (size > 0) fs.readSync(descriptor, last, 0, 1, size - 1);
  return !last.equals(NEWLINE);
}
