import { formatPointer } from "../../json/pointer.js";
import { isJsonObject, setOwn } from "../../json/value.js";
import type { Kind } from "../kind.js";
import { type Members, ownMember, rewritten } from "../objects.js";
import type { Entries } from "../operation.js";
import { ANY } from "../path.js";
import { refuse } from "../refusal.js";

export const entries: Kind<Entries> = {
  compile({ key, value }) {
    const entryOf = ([name, member]: [string, unknown]): unknown => {
      if (value !== undefined) return { [key]: name, [value]: member };
      if (!isJsonObject(member)) refuse("Only an object can take its key as a member.", formatPointer([name]));
      if (Object.hasOwn(member, key)) refuse("The entry's key belongs here.", formatPointer([name, key]));
      return { [key]: name, ...member };
    };
    return (map) => (isJsonObject(map) ? Object.entries(map).map(entryOf) : map);
  },
  invert: (operation) => [{ ...operation, op: "index" }],
  follower({ value }) {
    return (path) => (path.length === 0 ? path : [ANY, ...(value === undefined ? [] : [value]), ...path.slice(1)]);
  },
};

export const index: Kind<Entries<"index">> = {
  compile({ key, value }) {
    return (list) => {
      if (!Array.isArray(list)) return list;
      const map: Members = {};
      for (const [position, entry] of list.entries()) {
        const name = ownMember(entry, key);
        if (typeof name !== "string") refuse("This entry has no string to be its key.", `/${position}`);
        if (Object.hasOwn(map, name)) refuse("An earlier entry has this key.", formatPointer([position, key]));
        const rest = rewritten(entry, key);
        if (value !== undefined && (!Object.hasOwn(rest, value) || Object.keys(rest).length > 1)) {
          refuse("An entry of a map holds a key and a value, and nothing else.", `/${position}`);
        }
        setOwn(map, name, value === undefined ? rest : rest[value]);
      }
      return map;
    };
  },
  invert: (operation) => [{ ...operation, op: "entries" }],
  follower({ value }) {
    return (path) => (path.length === 0 ? path : [ANY, ...path.slice(value === undefined ? 1 : 2)]);
  },
};
