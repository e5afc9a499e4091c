import { InputError } from "../../json/input-error.js";
import { type Chunks, peek } from "./chunks.js";
import { detectForm } from "./detect.js";
import { type InputForm, type RecordScanner, scannerFor } from "./scanner.js";
import type { Slabs } from "./slabs.js";

export interface SplitOptions {
  /** Told from each file's first bytes where absent. */
  form?: InputForm | undefined;
  /** The form of a file that holds one array, where that is not a list of records. `unclear` refuses such a file. */
  arrayForm?: "documents" | "unclear" | undefined;
  maxRecordBytes: number;
}

/** Records, in a buffer of their own that can be handed to another thread. */
export interface Batch {
  bytes: Uint8Array<ArrayBuffer>;
  /** The rest of that buffer, for what the records are rewritten as. */
  spare: Uint8Array;
  /** Three numbers a record: its line in the file, and its start and end in `bytes`. */
  spans: number[];
  /**
   * A record that is over the size limit is never held whole. Each of its parts is a batch, of which only the first has
   * a span.
   */
  part?: "first" | "middle" | "last" | undefined;
}

const BYTE_ORDER_MARK = Buffer.from("\uFEFF");
const DETECTION_BYTES = 1 << 20;

export async function splitRecords(
  file: string,
  stored: Chunks,
  options: SplitOptions,
  slabs: Slabs,
): Promise<{ form: InputForm; batches: AsyncIterable<Batch> }> {
  let skipped = 0;
  const [form, chunks] = await peek(stored, (head, isWhole) => {
    if (!isWhole && head.length < BYTE_ORDER_MARK.length) return undefined;
    skipped = BYTE_ORDER_MARK.equals(head.subarray(0, 3)) ? 3 : 0;
    if (options.form !== undefined) return options.form;
    const detected = detectForm(head.subarray(skipped), isWhole || head.length >= DETECTION_BYTES);
    return detected === "array" ? (options.arrayForm ?? detected) : detected;
  });
  if (form === "unclear") {
    throw new InputError(
      `${file} holds an array, and the schema takes both arrays and objects. ` +
        "Give --input-format documents if the array is one record, or --input-format array if each item is.",
    );
  }
  return { form, batches: batchesOf(chunks, skipped, scannerFor(form, file), options.maxRecordBytes, slabs) };
}

/** Regroups the chunks of a file, from its byte `first` on, so that no record straddles two batches. */
async function* batchesOf(chunks: Chunks, first: number, scanner: RecordScanner, maxBytes: number, slabs: Slabs) {
  /** The record that the chunks so far leave open. `size` counts its bytes, of which `parts` are still held. */
  let open: { line: number; size: number; parts: Buffer[] } | undefined;

  function batchOf(parts: Buffer[], spans: number[], part?: Batch["part"]): Batch {
    const { bytes, spare } = slabs.take(parts.reduce((size, { length }) => size + length, 0));
    parts.reduce((filled, each) => filled + each.copy(bytes, filled), 0);
    return { bytes, spare, spans, part };
  }

  function* hold(bytes: Buffer, line: number): Generator<Batch> {
    open ??= { line, size: 0, parts: [] };
    const wasOver = open.size > maxBytes;
    open.size += bytes.length;
    open.parts.push(Buffer.from(bytes));
    if (wasOver) yield batchOf(open.parts.splice(0), [], "middle");
    else if (open.size > maxBytes) yield batchOf(open.parts.splice(0), [line, 0, open.size], "first");
  }

  function* complete(chunk: Buffer, spans: number[]): Generator<Batch> {
    const { size = 0, parts = [] } = open ?? {};
    open = undefined;
    if (size > maxBytes) {
      yield batchOf([chunk.subarray(0, spans[2])], [], "last");
      if (spans.length > 3) yield batchOf([chunk], spans.slice(3));
    } else {
      // The first record starts in what was held, and every later offset moves along by that much.
      const moved = spans.map((number, index) => (index > 1 && index % 3 > 0 ? number + size : number));
      yield batchOf([...parts, chunk], moved);
    }
  }

  let skipped = first;
  for await (const whole of chunks) {
    const chunk = whole.subarray(skipped);
    skipped = 0;
    const spans = open === undefined ? [] : [open.line, 0];
    scanner.scan(chunk, spans);
    // A record that the chunk leaves open has no end yet.
    const [line, start] = spans.splice(spans.length - (spans.length % 3));
    if (spans.length > 0) yield* complete(chunk.subarray(0, spans.at(-1)), spans);
    if (line !== undefined) yield* hold(chunk.subarray(start), line);
  }
  scanner.finish?.();
  if (open !== undefined) yield* complete(Buffer.alloc(0), [open.line, 0, 0]);
}
