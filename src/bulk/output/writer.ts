import type { InputForm } from "../input/scanner.js";
import { compact } from "../spans.js";
import type { Sink } from "./sink.js";

/**
 * Lays the records of one batch out for a file of some form. Each item of an array comes after a comma, since a
 * batch does not know whether it is the first; `RecordWriter` drops the comma that opens the file.
 */
export class RecordBuffer {
  private buffer: Buffer;
  private length = 0;

  constructor(
    private readonly form: InputForm,
    room: Uint8Array,
  ) {
    this.buffer = Buffer.from(room.buffer, room.byteOffset, room.length);
  }

  add(text: string): void {
    const isLaidOut = text.includes("\n");
    if (this.form === "array") {
      // An item is indented as its closing bracket is.
      this.write(`,\n${isLaidOut ? text.slice(text.lastIndexOf("\n") + 1).match(/^[ \t]*/) : "  "}`);
    }
    this.write(!isLaidOut ? text : this.form === "lines" ? compact(text) : text.replaceAll("\r\n", "\n"));
    if (this.form !== "array") this.buffer[this.length++] = 0x0a;
  }

  bytes(): Uint8Array {
    return this.buffer.subarray(0, this.length);
  }

  private write(text: string): void {
    // A UTF-16 unit takes at most three bytes, and a line break may follow.
    const needed = this.length + text.length * 3 + 1;
    if (needed > this.buffer.length) {
      const larger = Buffer.allocUnsafeSlow(Math.max(needed, this.buffer.length * 2));
      this.buffer.copy(larger, 0, 0, this.length);
      this.buffer = larger;
    }
    this.length += this.buffer.write(text, this.length);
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
