import { type Boundaries, NEWLINE, type Scanner } from "./scanner.js";

/** JSON Lines. What a line holds has no bearing on the next, so a damaged record costs only itself. */
export class LineScanner implements Scanner {
  private line = 0;
  private inLine = false;

  scan(chunk: Buffer, boundaries: Boundaries): void {
    for (let start = 0; start < chunk.length; ) {
      if (!this.inLine) boundaries.open(start, ++this.line);
      const end = chunk.indexOf(NEWLINE, start);
      this.inLine = end < 0;
      if (this.inLine) return;
      boundaries.close(end);
      start = end + 1;
    }
  }
}
