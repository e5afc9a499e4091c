import type { Scanner } from "./scanner.js";
import type { Slabs } from "./slabs.js";

/** Whole records, in a buffer of their own that can be handed to another thread. */
export interface Batch {
  bytes: Uint8Array<ArrayBuffer>;
  /** The rest of that buffer, for what the records are rewritten as. */
  spare: Uint8Array;
  /** Three numbers a record: its start and end in `bytes`, and its line in the file. */
  spans: number[];
}

/** A part of a record that is over the size limit, and so is never held whole. */
export interface Overflow {
  part: Uint8Array;
  line: number;
  first: boolean;
  last: boolean;
}

/** Regroups the chunks of one file so that no record straddles two of them. It keeps no hold on a chunk. */
export class Splitter {
  /** The record that the chunks so far leave open. `size` counts its bytes, of which `parts` are still held. */
  private open: { line: number; size: number; parts: Buffer[] } | undefined;

  constructor(
    private readonly scanner: Scanner,
    private readonly maxBytes: number,
    private readonly slabs: Slabs,
  ) {}

  *push(chunk: Buffer): Generator<Batch | Overflow> {
    const spans: number[] = [];
    let start = 0;
    let line = this.open?.line;
    this.scanner.scan(chunk, {
      open: (offset, at) => {
        start = offset;
        line = at;
      },
      close: (offset) => {
        spans.push(start, offset, line as number);
        line = undefined;
      },
    });
    if (spans.length > 0) yield* this.complete(chunk, spans);
    if (line !== undefined) yield* this.hold(chunk.subarray(start), line);
  }

  *finish(): Generator<Batch | Overflow> {
    this.scanner.finish?.();
    if (this.open !== undefined) yield* this.complete(Buffer.alloc(0), [0, 0, this.open.line]);
  }

  private *hold(part: Buffer, line: number): Generator<Overflow> {
    this.open ??= { line, size: 0, parts: [] };
    const first = this.open.size <= this.maxBytes;
    this.open.size += part.length;
    this.open.parts.push(Buffer.from(part));
    if (this.open.size <= this.maxBytes) return;
    yield { part: Buffer.concat(this.open.parts.splice(0)), line, first, last: false };
  }

  private *complete(chunk: Buffer, spans: number[]): Generator<Batch | Overflow> {
    const { open } = this;
    this.open = undefined;
    let carried = open?.size ?? 0;
    if (carried > this.maxBytes) {
      const [, end, line] = spans.splice(0, 3) as [number, number, number];
      yield { part: Buffer.from(chunk.subarray(0, end)), line, first: false, last: true };
      if (spans.length === 0) return;
      carried = 0;
    }
    const used = chunk.subarray(0, spans.at(-2));
    const { bytes, spare } = this.slabs.take(carried + used.length);
    let filled = 0;
    for (const part of [...(open?.parts ?? []), used]) filled += part.copy(bytes, filled);
    // The first record starts in what was carried over; every other offset moves along by that much.
    for (let index = 1; carried > 0 && index < spans.length; index++) {
      if (index % 3 !== 2) (spans[index] as number) += carried;
    }
    yield { bytes, spare, spans };
  }
}
