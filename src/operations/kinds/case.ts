import { isJsonObject } from "../../json/value.js";
import type { Kind } from "../kind.js";
import { ownMember } from "../objects.js";
import type { Case } from "../operation.js";

export const oneCase: Kind<Case> = {
  compile({ where = {}, when, operations }, context) {
    const tags = Object.entries(where);
    const isTagged = (value: unknown): boolean =>
      isJsonObject(value) && tags.every(([name, tag]) => ownMember(value, name) === tag);
    const applies = when === undefined ? isTagged : context.test(when);
    const transform = context.compile(operations);
    return (value) => (applies(value) ? transform(value) : value);
  },
  invert: (operation, invertAll) => [{ ...operation, operations: invertAll(operation.operations) }],
  follower: ({ operations }, followerOf) => followerOf(operations),
};
