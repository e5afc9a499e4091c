export { patternMatcher } from "../../automata/matcher.js";
