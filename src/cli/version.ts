import { readFileSync } from "node:fs";

/** The path is from dist/, where this runs. */
export function packageVersion(): string {
  return JSON.parse(readFileSync(new URL("../package.json", import.meta.url), "utf8")).version;
}
