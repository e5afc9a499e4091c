import { jsonEqual } from "../../json/equal.js";
import type { JsonValue } from "../../json/value.js";
import { at } from "../at.js";
import type { Kind } from "../kind.js";
import type { Wrap } from "../operation.js";
import { changeBelow, pathOf } from "../path.js";

export const wrap: Kind<Wrap> = {
  compile: ({ path, empty }, context) =>
    at(pathOf(path), (value) => (empty !== undefined && jsonEqual(value as JsonValue, empty) ? [] : [value]), context),
  invert: (operation) => [{ ...operation, op: "unwrap" }],
  follow: (operation, path) => changeBelow(path, pathOf(operation.path), (rest) => ["0", ...rest]),
};
