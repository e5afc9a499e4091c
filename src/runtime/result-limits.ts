import { DEEPEST } from "../json/parse.js";

/** The limits on input do not bind what the program itself makes. */
export const RESULT_LIMITS = { maxBytes: Number.POSITIVE_INFINITY, maxDepth: DEEPEST + 100 };
