export { PatternLimitError } from "./backtrack.js";
export { findString } from "./find.js";
export { formatMatcher, matchesFormat, matchesPattern, patternMatcher } from "./matcher.js";
export type { StringCondition, StringQuery, StringResult } from "./query.js";
export { type Choose, stringSampler } from "./sample.js";
