import { hotRewriter } from "./hot-rewrite.js";
import { Interpreter } from "./interpreter.js";
import { KINDS } from "./kinds/index.js";

/** Knows every kind of operation. */
export const interpreter = new Interpreter(KINDS, hotRewriter);
