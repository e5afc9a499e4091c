import type { SchemaOptions } from "../../schema/options.js";
import type { SchemaFiles } from "../../workspace/schemas/schema-files.js";
import type { Base } from "../base.js";
import type { Waivers } from "../waivers.js";

/** The options that a file's contract reads it with, if it has one. */
export type OptionsOf = (path: string) => SchemaOptions | undefined;

/** One project in both revisions. */
export interface Context {
  files: SchemaFiles;
  base: Base;
  waivers: Waivers;
  optionsNow: OptionsOf;
  optionsThen: OptionsOf;
}
