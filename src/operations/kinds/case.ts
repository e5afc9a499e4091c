import { isJsonObject } from "../../json/value.js";
import { at } from "../at.js";
import type { Kind } from "../kind.js";
import type { Case } from "../operation.js";
import { changeBelow, pathOf } from "../path.js";
import { ownMember } from "../rewrite.js";

export const oneCase: Kind<Case> = {
  compile({ path, where = {}, when, operations }, context) {
    const tags = Object.entries(where);
    const isTagged = (value: unknown): boolean =>
      isJsonObject(value) && tags.every(([name, tag]) => ownMember(value, name) === tag);
    const applies = when === undefined ? isTagged : context.test(when);
    const transform = context.compile(operations);
    return at(pathOf(path), (value) => (applies(value) ? transform(value) : value), context);
  },
  invert: (operation, invertAll) => [{ ...operation, operations: invertAll(operation.operations) }],
  follow: (operation, path, followAll) =>
    changeBelow(path, pathOf(operation.path), (rest) => followAll(operation.operations, rest)),
};
