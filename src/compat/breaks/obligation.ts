export type { KeywordCheck } from "../rules/obligation.js";
