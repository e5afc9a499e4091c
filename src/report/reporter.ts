import type { Report } from "../gate/report.js";
import type { Surroundings } from "./surroundings.js";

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
