import { isJsonObject } from "../../json/value.js";
import { atEach } from "../at.js";
import { Interpreter, type Kinds } from "../interpreter.js";
import type { Context, Transform } from "../kind.js";
import { allOperations, type Operation } from "../operation.js";
import { ANY } from "../path.js";
import type { Rewrite } from "../rewrite.js";
import { relativeTo, scopeOf } from "../scope.js";
import { byShape } from "./by-shape.js";
import { hotRewriter } from "./rewrite.js";
import { isTraceable, trace } from "./trace.js";

const kindOfRun = (operation: Operation): "each" | "traced" | "plain" =>
  scopeOf(operation)[0] === ANY ? "each" : isTraceable(operation) ? "traced" : "plain";

/** Gives the same results and refusals, and copies each object once where several operations change it. */
export class HotInterpreter extends Interpreter {
  constructor(kinds: Kinds) {
    super(kinds, hotRewriter);
  }

  override upgrader(operations: readonly Operation[], test: Context["test"]): Transform {
    const plain = super.upgrader(operations, test);
    const hasFunction = allOperations(operations).some(({ op }) => op === "call");
    if (hasFunction || operations.every((each) => kindOfRun(each) === "plain")) return plain;
    const fused = this.#fused(operations, test);
    return (value) => {
      try {
        return fused(value);
      } catch {
        // Which refusal comes first, and at what place, is for the operations to say one by one.
        return plain(value);
      }
    };
  }

  #fused(operations: readonly Operation[], test: Context["test"]): Transform {
    const kind = kindOfRun(operations[0] as Operation);
    const end = operations.findIndex((each) => kindOfRun(each) !== kind);
    if (end > 0) {
      const [first, rest] = [this.#fused(operations.slice(0, end), test), this.#fused(operations.slice(end), test)];
      return (value) => rest(first(value));
    }
    if (kind === "each")
      return atEach(
        this.#fused(
          operations.map((each) => relativeTo(each, 1)),
          test,
        ),
      );
    const plain = super.upgrader(operations, test);
    if (kind === "plain") return plain;
    const hot = byShape(plain as Rewrite, (keys) => trace(operations, keys, (inner) => this.#fused(inner, test)));
    return (value) => (isJsonObject(value) ? hot(value) : plain(value));
  }
}
