import { formatPointer } from "../../json/pointer.js";
import { isJsonObject } from "../../json/value.js";
import type { Kind } from "../kind.js";
import { type Members, ownMember, rewritten, withValue } from "../objects.js";
import type { Move } from "../operation.js";
import { type Path, startsWith } from "../path.js";
import { refuse } from "../refusal.js";
import { type Ends, endsOf } from "../scope.js";

export const move: Kind<Move> = {
  compile(operation) {
    const ends = endsOf(operation);
    const { from, to } = ends;
    if (from.length === 0) return (value) => put(value, to);
    return (scope) => {
      const value = from.reduce(ownMember, scope);
      if (to.length === 0) return value === undefined ? scope : onlyValue(scope, from);
      // Also with nothing to move: what stands there would pass for the value that was moved.
      if (to.reduce(ownMember, scope) !== undefined) {
        refuse("This key is not allowed in this version.", formatPointer(to));
      }
      if (value === undefined) return scope;
      const isRename = from.length + to.length === 2;
      return isRename
        ? rewritten(scope as Members, from[0], to[0], value)
        : put(value, to, take(scope as Members, ends));
    };
  },
  invert: (operation) => [{ ...operation, from: operation.to, to: operation.from }],
  follower(operation) {
    const { from, to } = endsOf(operation);
    return (path) => (startsWith(path, from) ? [...to, ...path.slice(from.length)] : path);
  },
};

/** The value at a path, where the objects on the way hold nothing else. */
function onlyValue(scope: unknown, from: Path): unknown {
  return from.reduce((object, key, depth) => {
    const other = Object.keys(object as Members).find((each) => each !== key);
    if (other === undefined) return (object as Members)[key];
    return refuse("This value would be lost with its object.", formatPointer([...from.slice(0, depth), other]));
  }, scope);
}

/** The object without the value at `from`, which is there. */
function take(object: Members, ends: Ends, depth = 0): Members {
  const key = ends.from[depth] as string;
  if (depth === ends.from.length - 1) return rewritten(object, key);
  const rest = take(object[key] as Members, ends, depth + 1);
  const stays = Object.keys(rest).length > 0 || ends.isKept(ends.from.slice(0, depth + 1));
  return stays ? withValue(object, key, rest) : rewritten(object, key);
}

/** The owner with the value at `to`, and with the objects on the way made. */
function put(value: unknown, to: Path, owner: unknown = {}, depth = 0): unknown {
  const key = to[depth];
  if (key === undefined) return value;
  if (isJsonObject(owner)) return withValue(owner, key, put(value, to, ownMember(owner, key), depth + 1));
  return refuse("In this version, this must be an object or be left out.", formatPointer(to.slice(0, depth)));
}
