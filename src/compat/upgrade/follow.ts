import type { Operation } from "../../operations/operation.js";
import { ANY, overlap, type Path, pathOf, startsWith } from "../../operations/path.js";
import { pointersOf } from "../../operations/scope.js";
import { interpreter } from "../../operations/standard-interpreter.js";

/** Every place where the values at some paths may be afterwards. The first is for a value that is in every `case`. */
export type Spread = (paths: readonly Path[]) => readonly Path[];

export const inTurn =
  (steps: readonly Spread[]): Spread =>
  (paths) =>
    steps.reduce((current, step) => step(current), paths);

export const spreadOf = (operations: readonly Operation[]): Spread => inTurn(operations.map(spreadOfOne));

function spreadOfOne(operation: Operation): Spread {
  const start = pathOf(pointersOf(operation)[0]);
  if (!("operations" in operation)) {
    const follow = interpreter.follower([operation]);
    // These leave a value of another type as it is.
    const maySkip = ["entries", "index", "unwrap"].includes(operation.op);
    return reaching(start, (path) => (maySkip ? [follow(path), path] : [follow(path)]));
  }
  const own = spreadOf(operation.operations);
  if (operation.op === "case") return below(start, (rest) => [...own([rest]), rest]);
  // Operations that lengthen a path at each use would go on for ever, and no path has more uses than segments.
  const visit = (rest: Path, uses = rest.length): readonly Path[] => {
    const next = (uses > 0 ? operation.through : []).map((hop) => below(pathOf(hop), (each) => visit(each, uses - 1)));
    return inTurn(operation.outerFirst ? [own, ...next] : [...next, own])([rest]);
  };
  return below(start, visit);
}

function below(pattern: Path, change: (rest: Path) => readonly Path[]): Spread {
  const { length } = pattern;
  return reaching(pattern, (path) => change(path.slice(length)).map((rest) => [...path.slice(0, length), ...rest]));
}

/** Changes the paths at or below a pattern. Of a path with `*`, the pattern may name only some of the values. */
function reaching(pattern: Path, change: (path: Path) => readonly Path[]): Spread {
  const isMet = (path: Path): boolean => path.length >= pattern.length && overlap(pattern, path);
  const changed = (path: Path): readonly Path[] => {
    if (startsWith(path, pattern)) return change(path);
    if (!isMet(path)) return [path];
    const named = path.map((key, index) => (key === ANY ? (pattern[index] ?? ANY) : key));
    return [path, ...change(named).filter((each) => !startsWith(each, path))];
  };
  return (paths) =>
    paths.some(isMet)
      ? [...new Map(paths.flatMap(changed).map((path) => [JSON.stringify(path), path])).values()]
      : paths;
}
