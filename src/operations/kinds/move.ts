import { formatPointer } from "../../json/pointer.js";
import { isJsonObject } from "../../json/value.js";
import { at } from "../at.js";
import type { Context, Kind, Transform } from "../kind.js";
import type { Move } from "../operation.js";
import { changeBelow, type Path, pathOf, sharedLength } from "../path.js";
import { refuse } from "../refusal.js";
import { type Members, ownMember } from "../rewrite.js";

/** A move, as seen from the innermost value that holds both of its ends. */
export interface Ends {
  readonly scope: Path;
  /** Empty where the value moves into an object that takes its place. */
  readonly from: Path;
  /** Empty where the value takes the place of the object that held it. */
  readonly to: Path;
  /** Whether the object at this path from the scope stays when it is emptied. */
  isKept(path: Path): boolean;
}

export function endsOf({ from, to, keep = [] }: Move): Ends {
  const [source, target] = [pathOf(from), pathOf(to)];
  const scope = source.slice(0, sharedLength(source, target));
  const isKept = (path: Path): boolean => keep.includes(formatPointer([...scope, ...path]));
  return { scope, from: source.slice(scope.length), to: target.slice(scope.length), isKept };
}

export const move: Kind<Move> = {
  compile(operation, context) {
    const ends = endsOf(operation);
    if (ends.from.length === 0) {
      const put = putting(ends.to, 0, context);
      return at(ends.scope, (value) => put(undefined, value), context);
    }
    return at(ends.scope, ends.to.length === 0 ? replacing(ends.from) : moving(ends, context), context);
  },
  invert: (operation) => [{ ...operation, from: operation.to, to: operation.from }],
  follow(operation, path) {
    const { scope, from, to } = endsOf(operation);
    return changeBelow(path, scope, (rest) =>
      sharedLength(from, rest) === from.length ? [...to, ...rest.slice(from.length)] : rest,
    );
  },
};

function moving(ends: Ends, context: Context): Transform {
  const { from, to } = ends;
  const [take, put] = [taking(ends, 0, context), putting(to, 0, context)];
  const rename = from.length + to.length === 2 ? context.rewriter(from[0], to[0]) : undefined;
  return (scope) => {
    // Also with nothing to move: what stands there would pass for the value that was moved.
    if (memberAt(scope, to) !== undefined) refuse("This key is not allowed in this version.", formatPointer(to));
    const value = memberAt(scope, from);
    if (value === undefined) return scope;
    return rename ? rename(scope as Members, value) : put(take(scope as Members), value);
  };
}

function replacing(from: Path): Transform {
  return (scope) => {
    if (memberAt(scope, from) === undefined) return scope;
    return from.reduce((object, key, depth) => {
      const other = Object.keys(object as Members).find((each) => each !== key);
      if (other === undefined) return (object as Members)[key];
      return refuse("This value would be lost with its object.", formatPointer([...from.slice(0, depth), other]));
    }, scope);
  };
}

function memberAt(scope: unknown, path: Path): unknown {
  let value = scope;
  for (let depth = 0; depth < path.length; depth++) {
    if (!isJsonObject(value)) return undefined;
    value = ownMember(value, path[depth] as string);
  }
  return value;
}

/** Takes out a member that is there. */
function taking(ends: Ends, depth: number, context: Context): (object: Members) => Members {
  const key = ends.from[depth] as string;
  const drop = context.rewriter(key, undefined);
  if (depth === ends.from.length - 1) return drop;
  const [inner, set] = [taking(ends, depth + 1, context), context.rewriter(undefined, key)];
  const isKept = ends.isKept(ends.from.slice(0, depth + 1));
  return (object) => {
    const rest = inner(object[key] as Members);
    return isKept || Object.keys(rest).length > 0 ? set(object, rest) : drop(object);
  };
}

const NOTHING: Members = {};

function putting(to: Path, depth: number, context: Context): (owner: unknown, value: unknown) => unknown {
  const key = to[depth];
  if (key === undefined) return (_, value) => value;
  const [inner, set] = [putting(to, depth + 1, context), context.rewriter(undefined, key)];
  return (owner = NOTHING, value) => {
    if (isJsonObject(owner)) return set(owner, inner(ownMember(owner, key), value));
    return refuse("In this version, this must be an object or be left out.", formatPointer(to.slice(0, depth)));
  };
}
