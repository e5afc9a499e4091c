import { at } from "../at.js";
import type { Kind } from "../kind.js";
import type { Spell } from "../operation.js";
import { pathOf } from "../path.js";
import { refuse } from "../refusal.js";
import { spell } from "./stringify.js";

export const parse: Kind<Spell<"parse">> = {
  compile({ path }, context) {
    const read = (value: unknown): unknown =>
      typeof value === "string"
        ? (numberSpelt(value) ?? refuse("As a number, this string would not keep its spelling."))
        : value;
    return at(pathOf(path), read, context);
  },
  invert: ({ path }) => [{ op: "stringify", path }],
};

/** The number that `spell` turns into this very text. `007` and `1.0` have none. */
export function numberSpelt(text: string): number | undefined {
  const number = Number(text);
  return Number.isFinite(number) && spell(number) === text ? number : undefined;
}
