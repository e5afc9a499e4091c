import { atOwner } from "../at.js";
import type { Kind } from "../kind.js";
import type { Remove } from "../operation.js";
import { ownMember } from "../rewrite.js";

export const remove: Kind<Remove> = {
  compile: ({ path }, context) =>
    atOwner(path, context, (key) => {
      const drop = context.rewriter(key, undefined);
      return (object) => (ownMember(object, key) === undefined ? object : drop(object));
    }),
  invert: ({ path, restore }) => (restore === undefined ? [] : [{ op: "add", path, value: restore }]),
};
