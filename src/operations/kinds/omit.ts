import { jsonEqual } from "../../json/equal.js";
import type { JsonValue } from "../../json/value.js";
import { atOwner } from "../at.js";
import type { Kind } from "../kind.js";
import type { OmitValue } from "../operation.js";
import { ownMember } from "../rewrite.js";

export const omit: Kind<OmitValue> = {
  compile: ({ path, value }, context) =>
    atOwner(path, context, (key) => {
      const drop = context.rewriter(key, undefined);
      return (object) => (jsonEqual(ownMember(object, key) as JsonValue, value) ? drop(object) : object);
    }),
  invert: ({ path, value }) => [{ op: "add", path, value }],
};
