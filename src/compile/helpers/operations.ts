import { Interpreter } from "../../operations/interpreter.js";
import { KINDS } from "../../operations/kinds/index.js";
import { plainRewriter } from "../../operations/rewrite.js";
import { stepMaker } from "../../runtime/operation-step.js";

export const stepOf = stepMaker(new Interpreter(KINDS, plainRewriter));
