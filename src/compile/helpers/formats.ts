export { formatMatcher as anyFormatMatcher } from "../../automata/format-matcher.js";
