import { DIALECTS } from "../schema/dialects.js";

/** Every keyword that is more than an annotation in some draft. */
export const KEYWORD_NAMES: ReadonlySet<string> = new Set(
  [...DIALECTS.values()].flatMap(({ keywords }) => [...keywords.keys()]),
);
