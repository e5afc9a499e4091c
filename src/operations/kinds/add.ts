import { atOwner } from "../at.js";
import type { Kind } from "../kind.js";
import type { Add } from "../operation.js";
import { copiesOf, ownMember } from "../rewrite.js";

export const add: Kind<Add> = {
  compile: ({ path, value }, context) =>
    atOwner(path, context, (key) => {
      const [set, fresh] = [context.rewriter(undefined, key), copiesOf(value)];
      return (object) => (ownMember(object, key) === undefined ? set(object, fresh()) : object);
    }),
  invert: ({ path, value }) => [{ op: "omit", path, value }],
};
