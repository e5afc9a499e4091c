import { readdirSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../support/cli.js";

/** The manual's pages, from the repository's root. */
export const PAGES = [".", "docs"]
  .flatMap((folder) => readdirSync(join(ROOT, folder)).map((file) => join(folder, file)))
  .filter((page) => page.endsWith(".md"));
