import type { Mode } from "../../compat/policy.js";
import type { DialectName, FormatPolicy } from "../../schema/options.js";

export const RULE_LEVELS = ["error", "warning", "info"] as const;
export type RuleLevel = (typeof RULE_LEVELS)[number];

/** How a file is read and gated. The settings give it for the project and by glob, and options override both. */
export interface Policy {
  mode?: Mode | undefined;
  dialect?: DialectName | undefined;
  formats?: FormatPolicy | undefined;
  writers?: "declared" | "any" | undefined;
  budget?: number | undefined;
  /** By a rule's id. It changes what stops the gate, and never a verdict. */
  rules?: Record<string, RuleLevel> | undefined;
  /** The mildest level that stops the gate. */
  failOn?: "error" | "warning" | undefined;
}

/** The content of `schemaferry.json`. Paths and globs start from its folder. */
export interface Settings extends Policy {
  /** What `check` reads when it is given no path. */
  paths?: string[];
  exclude?: string[];
  /** From the start of a URI to the folder or file that stands for it. */
  resources?: Record<string, string>;
  /** Later ones win. */
  overrides?: (Policy & { files: string[] })[];
}
