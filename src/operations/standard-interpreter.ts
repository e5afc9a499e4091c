import { HotInterpreter } from "./hot/interpreter.js";
import type { Interpreter } from "./interpreter.js";
import { KINDS } from "./kinds/index.js";

/** Knows every kind of operation. */
export const interpreter: Interpreter = new HotInterpreter(KINDS);
