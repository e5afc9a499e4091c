import type { Report } from "../gate/report.js";
import type { Palette } from "./palette.js";

export interface Surroundings {
  palette: Palette;
  /** This program's version. */
  version: string;
  /** A file's path from the root of its repository, which is how code hosts name it. */
  repositoryPath(file: string): string;
}

/** The default export of a file in `formats/`. The text has no final newline. */
export type Reporter = (report: Report, surroundings: Surroundings) => string;

export type Format = "text" | "json" | "github" | "markdown" | "junit" | "sarif";

export const REPORTERS: Record<Format, () => Promise<{ default: Reporter }>> = {
  text: () => import("./formats/text.js"),
  json: () => import("./formats/json.js"),
  github: () => import("./formats/github.js"),
  markdown: () => import("./formats/markdown.js"),
  junit: () => import("./formats/junit.js"),
  sarif: () => import("./formats/sarif.js"),
};
