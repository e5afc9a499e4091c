import { at } from "../at.js";
import type { Kind, Transform } from "../kind.js";
import type { Recurse } from "../operation.js";
import { changeBelow, type Path, pathOf } from "../path.js";

export const recurse: Kind<Recurse> = {
  compile({ through, outerFirst, operations }, context) {
    const visit: Transform = (use) => steps.reduce((value, step) => step(value), use);
    const inner = through.map((pointer) => at(pathOf(pointer), visit));
    const steps = outerFirst ? [context.compile(operations), ...inner] : [...inner, context.compile(operations)];
    return visit;
  },
  invert: (operation, invertAll) => [
    { ...operation, outerFirst: !operation.outerFirst, operations: invertAll(operation.operations) },
  ],
  follower:
    ({ through, outerFirst, operations }, followerOf) =>
    (path) => {
      const own = followerOf(operations);
      const inner = (rest: Path): Path =>
        through.reduce((at, pointer) => changeBelow(at, pathOf(pointer), visit), rest);
      // Operations that lengthen a path at each use would go on for ever, and no path has more uses than segments.
      let uses = path.length + 1;
      const visit = (rest: Path): Path => (uses-- <= 0 ? rest : outerFirst ? inner(own(rest)) : own(inner(rest)));
      return visit(path);
    },
};
