import { formatPointer } from "../../json/pointer.js";
import { isJsonObject } from "../../json/value.js";
import { at } from "../at.js";
import type { Kind } from "../kind.js";
import type { Entries } from "../operation.js";
import { ANY, changeBelow, pathOf } from "../path.js";
import { refuse } from "../refusal.js";

export const entries: Kind<Entries> = {
  compile({ path, key, value }, context) {
    const entryOf = ([name, member]: [string, unknown]): unknown => {
      if (value !== undefined) return { [key]: name, [value]: member };
      if (!isJsonObject(member)) refuse("Only an object can take its key as a member.", formatPointer([name]));
      if (Object.hasOwn(member, key)) refuse("The entry's key belongs here.", formatPointer([name, key]));
      return { [key]: name, ...member };
    };
    return at(pathOf(path), (map) => (isJsonObject(map) ? Object.entries(map).map(entryOf) : map), context);
  },
  invert: (operation) => [{ ...operation, op: "index" }],
  follow: ({ path: place, value }, path) =>
    changeBelow(path, pathOf(place), (rest) =>
      rest.length === 0 ? rest : [ANY, ...(value === undefined ? [] : [value]), ...rest.slice(1)],
    ),
};
