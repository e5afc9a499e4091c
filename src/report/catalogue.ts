import { RULES } from "../compat/rules/index.js";
import type { Rule } from "../compat/rules/rule.js";
import { TEST_PROBLEMS } from "../gate/fixtures/kinds.js";
import { PROBLEMS } from "../gate/problems.js";

export type Entry = Pick<Rule, "id" | "summary"> & Partial<Rule>;

const problems = Object.entries({ ...PROBLEMS, ...TEST_PROBLEMS }).map(([id, text]) => ({
  id,
  summary: text.replace(/\.$/, ""),
}));

/** Every id that a finding can carry. */
export const CATALOGUE: ReadonlyMap<string, Entry> = new Map([...RULES, ...problems].map((entry) => [entry.id, entry]));
