import { Interpreter } from "../../operations/interpreter.js";
import { stepMaker } from "../../runtime/operation-step.js";

export const stepOf = stepMaker(new Interpreter());
