import { jsonEqual } from "../../json/equal.js";
import type { Kind } from "../kind.js";
import { copiesOf } from "../objects.js";
import type { Wrap } from "../operation.js";
import { refuse } from "../refusal.js";

export const wrap: Kind<Wrap> = {
  compile({ empty }) {
    return (value) => (empty !== undefined && jsonEqual(value, empty) ? [] : [value]);
  },
  invert: (operation) => [{ ...operation, op: "unwrap" }],
  follower: () => (path) => ["0", ...path],
};

export const unwrap: Kind<Wrap<"unwrap">> = {
  compile({ empty }) {
    const fresh = copiesOf(empty);
    return (list) => {
      if (!Array.isArray(list)) return list;
      if (list.length > 1) refuse("The other version has room for one item here.");
      if (empty === undefined) return list.length === 1 ? list[0] : refuse("The other version needs an item here.");
      if (list.length === 0) return fresh();
      return jsonEqual(list[0], empty) ? refuse("In the other version this item means an empty list.", "/0") : list[0];
    };
  },
  invert: (operation) => [{ ...operation, op: "wrap" }],
  follower: () => (path) => path.slice(1),
};
