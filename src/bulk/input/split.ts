import { InputError } from "../../json/input-error.js";
import { detectForm } from "./detect.js";
import { LineScanner } from "./line-scanner.js";
import type { InputForm, Scanner } from "./scanner.js";
import type { Slabs } from "./slabs.js";
import { type Batch, type Overflow, Splitter } from "./splitter.js";
import { ArrayScanner, DocumentScanner } from "./value-scanners.js";

export interface SplitOptions {
  /** Told from each file's first bytes where absent. */
  form?: InputForm | undefined;
  /** The form of a file that holds one array, where that is not a list of records. `unclear` refuses such a file. */
  arrayForm?: "documents" | "unclear" | undefined;
  maxRecordBytes: number;
}

export interface SplitFile {
  form: InputForm;
  pieces: AsyncIterable<Batch | Overflow>;
}

const BYTE_ORDER_MARK = Buffer.from("\uFEFF");
const DETECTION_BYTES = 1 << 20;

export async function splitRecords(
  file: string,
  chunks: AsyncGenerator<Buffer>,
  options: SplitOptions,
  slabs: Slabs,
): Promise<SplitFile> {
  let read = Buffer.alloc(0);
  for (;;) {
    const { value, done } = await chunks.next();
    if (!done) read = Buffer.concat([read, value]);
    if (!done && read.length < BYTE_ORDER_MARK.length) continue;
    const head = BYTE_ORDER_MARK.equals(read.subarray(0, 3)) ? read.subarray(3) : read;
    const detected = options.form ?? detectForm(head, done || head.length >= DETECTION_BYTES);
    if (detected === undefined) continue;
    const form = options.form ?? (detected === "array" ? (options.arrayForm ?? detected) : detected);
    if (form === "unclear") {
      throw new InputError(
        `${file} holds an array, and the schema takes both arrays and objects. ` +
          "Give --input-format documents if the array is one record, or --input-format array if each item is.",
      );
    }
    return {
      form,
      pieces: piecesOf(head, chunks, new Splitter(scannerFor(form, file), options.maxRecordBytes, slabs)),
    };
  }
}

function scannerFor(form: InputForm, file: string): Scanner {
  if (form === "lines") return new LineScanner();
  return form === "array" ? new ArrayScanner(file) : new DocumentScanner();
}

async function* piecesOf(head: Buffer, rest: AsyncIterable<Buffer>, splitter: Splitter): SplitFile["pieces"] {
  yield* splitter.push(head);
  for await (const chunk of rest) yield* splitter.push(chunk);
  yield* splitter.finish();
}
