import { compareNumbers, isMultipleOf, isNumeric, type Numeric } from "../../json/decimal.js";
import type { SchemaNode } from "../node.js";
import { invalid, type Keyword, readFlag } from "./keyword.js";

type Bound = "minimum" | "maximum" | "exclusiveMinimum" | "exclusiveMaximum";
type Count = `${"min" | "max"}${"Length" | "Items" | "Contains" | "Properties"}`;

function readNumber(value: unknown, node: SchemaNode, name: string): Numeric {
  if (isNumeric(value)) return value;
  const isFlag = typeof value === "boolean" && name.startsWith("exclusive");
  throw invalid(node, name, isFlag ? "a number; only draft-04 takes true or false" : "a number");
}

/** An integer format sets bounds too, so the tighter one stays. */
export function tighten(node: SchemaNode, field: Bound, limit: Numeric): void {
  const earlier = node[field];
  if (earlier === undefined || compareNumbers(limit, earlier) > 0 === field.endsWith("inimum")) node[field] = limit;
}

export function bound(field: Bound): Keyword {
  return {
    read(value, node, name) {
      tighten(node, field, readNumber(value, node, name));
    },
  };
}

/** In draft 4, `exclusiveMinimum: true` is a flag on `minimum`. */
export function flaggedBound(inclusive: Bound, exclusive: Bound): Keyword {
  return {
    read(value, node, name) {
      tighten(node, node.source?.[exclusive] === true ? exclusive : inclusive, readNumber(value, node, name));
    },
  };
}

export function boundFlag(inclusive: Bound): Keyword {
  return {
    read(value, node, name) {
      const isSet = readFlag(value, node, name, "true or false in draft-04");
      if (isSet && node.source?.[inclusive] === undefined) throw invalid(node, name, `beside "${inclusive}"`);
    },
  };
}

export const multipleOf: Keyword = {
  read(value, node, name) {
    if (!isNumeric(value) || compareNumbers(value, 0) <= 0) throw invalid(node, name, "a number above 0");
    node.multipleOf = value;
  },
};

export function count(field: Count): Keyword {
  return {
    read(value, node, name) {
      if (!isNumeric(value) || compareNumbers(value, 0) < 0 || !isMultipleOf(value, 1)) {
        throw invalid(node, name, "a whole number, 0 or more");
      }
      // No text or collection is long enough to tell a count above 2^53 from its nearest double.
      node[field] = typeof value === "number" ? value : Math.min(value.toNumber(), Number.MAX_VALUE);
    },
  };
}
