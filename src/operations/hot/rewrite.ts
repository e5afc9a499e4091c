import { plainRewriter, type Rewriter } from "../rewrite.js";
import { byShape, literalOf, memberCode } from "./by-shape.js";

/** As `plainRewriter`, with a literal for each common shape. */
export const hotRewriter: Rewriter = (dropped, set) => {
  const plain = plainRewriter(dropped, set);
  return byShape(plain, (keys) => {
    const copy = plain(Object.fromEntries(keys.map((key) => [key, true])), true);
    return { body: `return ${literalOf(copy, (_, key) => (key === set ? "v" : memberCode(key)))}` };
  });
};
