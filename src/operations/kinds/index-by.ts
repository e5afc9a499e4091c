import { formatPointer } from "../../json/pointer.js";
import { isJsonObject, setOwn } from "../../json/value.js";
import { at } from "../at.js";
import type { Kind } from "../kind.js";
import type { Entries } from "../operation.js";
import { ANY, changeBelow, pathOf } from "../path.js";
import { refuse } from "../refusal.js";
import { type Members, ownMember } from "../rewrite.js";

export const index: Kind<Entries<"index">> = {
  compile({ path, key, value }, context) {
    const withoutKey = context.rewriter(key, undefined);
    const mapOf = (list: unknown[]): Members => {
      const map: Members = {};
      for (const [position, entry] of list.entries()) {
        const name = isJsonObject(entry) ? ownMember(entry, key) : undefined;
        if (typeof name !== "string") refuse("This entry has no string to be its key.", `/${position}`);
        if (Object.hasOwn(map, name)) refuse("An earlier entry has this key.", formatPointer([position, key]));
        const rest = withoutKey(entry as Members);
        if (value !== undefined && (!Object.hasOwn(rest, value) || Object.keys(rest).length > 1)) {
          refuse("An entry of a map holds a key and a value, and nothing else.", `/${position}`);
        }
        setOwn(map, name, value === undefined ? rest : rest[value]);
      }
      return map;
    };
    return at(pathOf(path), (list) => (Array.isArray(list) ? mapOf(list) : list), context);
  },
  invert: (operation) => [{ ...operation, op: "entries" }],
  follow: ({ path: place, value }, path) =>
    changeBelow(path, pathOf(place), (rest) =>
      rest.length === 0 ? rest : [ANY, ...rest.slice(value === undefined ? 1 : 2)],
    ),
};
