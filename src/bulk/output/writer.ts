import { type InputForm, NEWLINE } from "../input/scanner.js";
import { compact, type Edited } from "../spans.js";
import { JsonBytes } from "./json-bytes.js";
import type { Sink } from "./sink.js";

/**
 * Lays the records of one batch out for a file of some form. Each item of an array comes after a comma, since a
 * batch does not know whether it is the first; `RecordWriter` drops the comma that opens the file.
 */
export class RecordBuffer {
  private readonly out = new JsonBytes();
  private form: InputForm = "lines";

  /** Starts a batch, in this memory for as long as it fits. */
  start(form: InputForm, room: Uint8Array): void {
    this.form = form;
    this.out.start(room);
  }

  add(record: string | Edited): void {
    const { out, form } = this;
    if (typeof record !== "string") {
      if (form === "array") out.text(",\n  ");
      let offset = 0;
      for (const { start, end, value } of record.edits) {
        out.text(record.text, offset, start);
        out.value(value);
        offset = end;
      }
      out.text(record.text, offset);
    } else {
      const isLaidOut = record.includes("\n");
      // An item is indented as its closing bracket is.
      if (form === "array")
        out.text(`,\n${isLaidOut ? record.slice(record.lastIndexOf("\n") + 1).match(/^[ \t]*/) : "  "}`);
      out.text(!isLaidOut ? record : form === "lines" ? compact(record) : record.replaceAll("\r\n", "\n"));
    }
    if (form !== "array") out.byte(NEWLINE);
  }

  bytes(): Uint8Array {
    return this.out.bytes();
  }
}

/** Joins what `RecordBuffer`s hold into one file. */
export class RecordWriter {
  isEmpty = true;

  constructor(
    private readonly sink: Sink,
    private readonly form: InputForm,
  ) {}

  async write(bytes: Uint8Array): Promise<void> {
    if (bytes.length === 0) return;
    if (this.form === "array" && this.isEmpty) bytes[0] = "[".charCodeAt(0);
    this.isEmpty = false;
    await this.sink.write(bytes);
  }

  async close(): Promise<void> {
    if (this.form === "array") await this.sink.write(this.isEmpty ? "[]\n" : "\n]\n");
    await this.sink.close();
  }
}
