import type { Palette } from "./palette.js";

/** What a format needs to know beside the report. */
export interface Surroundings {
  palette: Palette;
  /** This program's version. */
  version: string;
  /** A file's path from the root of its repository, which is how code hosts name it. */
  repositoryPath(file: string): string;
  /** Whether to show which version of a type reads which. */
  showsMatrix?: boolean | undefined;
}
