import { jsonEqual } from "../../json/equal.js";
import { at } from "../at.js";
import type { Kind } from "../kind.js";
import type { Wrap } from "../operation.js";
import { changeBelow, pathOf } from "../path.js";
import { refuse } from "../refusal.js";
import { copiesOf } from "../rewrite.js";

export const unwrap: Kind<Wrap<"unwrap">> = {
  compile({ path, empty }, context) {
    const fresh = copiesOf(empty);
    const single = (list: unknown): unknown => {
      if (!Array.isArray(list)) return list;
      if (list.length > 1) refuse("The other version has room for one item here.");
      if (empty === undefined) return list.length === 1 ? list[0] : refuse("The other version needs an item here.");
      if (list.length === 0) return fresh();
      return jsonEqual(list[0], empty) ? refuse("In the other version this item means an empty list.", "/0") : list[0];
    };
    return at(pathOf(path), single, context);
  },
  invert: (operation) => [{ ...operation, op: "wrap" }],
  follow: (operation, path) => changeBelow(path, pathOf(operation.path), (rest) => rest.slice(1)),
};
