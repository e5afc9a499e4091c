import { InputError } from "../json/input-error.js";
import { DEEPEST, PARSE_LIMITS, type ParseLimits } from "../json/parse.js";
import { MAX_ISSUES } from "../validate/issue.js";

export interface Limits extends ParseLimits {
  /** How many issues one failure reports. */
  readonly maxIssues: number;
}

const DEFAULT_LIMITS: Limits = { ...PARSE_LIMITS, maxIssues: MAX_ISSUES };

/** Later settings win over earlier ones, and all over the defaults. */
export function limitsFrom(...settings: (Partial<Limits> | undefined)[]): Limits {
  const limits = { ...DEFAULT_LIMITS };
  for (const [name, value] of settings.flatMap((each) => Object.entries(each ?? {}))) {
    if (!Object.hasOwn(limits, name)) {
      throw new InputError(`"${name}" is not a limit. The limits are ${Object.keys(limits).join(", ")}.`);
    }
    if (value === undefined) continue;
    if (typeof value !== "number" || !(value >= 1)) throw new InputError(`The limit "${name}" must be at least 1.`);
    limits[name as keyof Limits] = value;
  }
  if (limits.maxDepth > DEEPEST) throw new InputError(`The limit "maxDepth" may be at most ${DEEPEST}.`);
  return limits;
}
