export { findString } from "./find.js";
export { formatMatcher, formatNamed, matchesFormat } from "./format-matcher.js";
export { type PatternBudget, PatternLimitError } from "./limit.js";
export { type Matcher, matchesPattern, patternMatcher } from "./matcher.js";
export type { StringCondition, StringQuery, StringResult } from "./query.js";
export { type Choose, stringSampler } from "./sample.js";
