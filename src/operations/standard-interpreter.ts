import { HotInterpreter } from "./hot/interpreter.js";
import type { Interpreter } from "./interpreter.js";

export const interpreter: Interpreter = new HotInterpreter();
