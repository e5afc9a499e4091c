import type { Progress } from "../bulk/pipeline.js";

/** A run that ends within the first interval shows no bar. */
const INTERVAL_MS = 250;
const BAR_WIDTH = 24;

/** One line on standard error, where that is a terminal. */
export class ProgressBar {
  private readonly started = performance.now();
  private drawn = this.started;
  private isShown = false;

  readonly update = (progress: Progress): void => {
    const now = performance.now();
    if (!process.stderr.isTTY || process.env.TERM === "dumb" || now - this.drawn < INTERVAL_MS) return;
    const line = progressLine(progress, (now - this.started) / 1000);
    this.clear();
    process.stderr.write(line.slice(0, (process.stderr.columns || 80) - 1));
    this.drawn = now;
    this.isShown = true;
  };

  /** Makes way for other text. */
  clear(): void {
    if (!this.isShown) return;
    process.stderr.cursorTo(0);
    process.stderr.clearLine(0);
    this.isShown = false;
  }
}

export function progressLine({ bytes, total }: Progress, seconds: number): string {
  const megabytes = (amount: number): string => `${(amount / 1e6).toFixed(1)} MB`;
  const rate = `${megabytes(bytes / seconds)}/s`;
  if (!total || bytes === 0) return `${megabytes(bytes)}  ${rate}`;
  const share = Math.min(bytes / total, 1);
  const bar = "█".repeat(Math.floor(share * BAR_WIDTH)).padEnd(BAR_WIDTH, "░");
  const left = Math.ceil(seconds / share - seconds);
  const clock = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
  return `${bar} ${Math.floor(share * 100)}% of ${megabytes(total)}  ${rate}  ${clock} left`;
}
