import { fdatasync } from "node:fs";
import { promisify } from "node:util";

const FLUSH_BYTES = 4 << 20;

/** Sends a file to the disk while it is being written, so that the flush at its end has little left to wait for. */
export class Flusher {
  private unflushed = 0;
  private flushing: Promise<void> | undefined;
  /** The system reports a failed write to one flush only, so the last one would not hear of it. */
  private failure: unknown;

  constructor(private readonly descriptor: number) {}

  wrote(bytes: number): void {
    this.unflushed += bytes;
    if (this.unflushed < FLUSH_BYTES || this.flushing !== undefined) return;
    this.unflushed = 0;
    this.flushing = this.flush();
  }

  private async flush(): Promise<void> {
    try {
      await promisify(fdatasync)(this.descriptor);
      this.flushing = undefined;
    } catch (error) {
      this.failure = error;
    }
  }

  /** Comes before the file is closed. Throws if a flush failed. */
  async finish(): Promise<void> {
    await this.flushing;
    if (this.failure !== undefined) throw this.failure;
  }
}
