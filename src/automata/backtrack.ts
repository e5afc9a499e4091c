// Back-references are beyond automata, and no method decides them quickly on every text. This is the matcher of
// ECMA-262, section 22.2.2, with a count of its steps and a stack of its own.
import type { AST } from "@eslint-community/regexpp";
import { type CharSet, hasChar } from "./char-set.js";
import { backtrackingSteps, MAX_ROUNDS, type PatternBudget, PatternLimitError } from "./limit.js";
import { charSetOf, WORD } from "./parse.js";

/** The newest first. An entry with no `span` clears the groups within `node`. */
type Captures = { node: AST.Node; span?: [number, number]; older: Captures } | undefined;
/** A match, a dead end, or what to do next. */
type Outcome = boolean | (() => Outcome);
type Continuation = (at: number, captures: Captures) => Outcome;
type Direction = 1 | -1;

const sets = new WeakMap<AST.Node, CharSet>();

export function backtrack(pattern: AST.Pattern, text: string, budget?: PatternBudget): boolean {
  const input = Array.from(text, (char) => char.codePointAt(0) as number);
  /** The ways not yet tried, the latest last. */
  const untried: Outcome[] = [];
  let stepsLeft = backtrackingSteps(text, budget);
  let roundsLeft = MAX_ROUNDS;

  function spend(steps: number): void {
    stepsLeft -= steps;
    if (budget) budget.spent += steps;
    if (stepsLeft < 0 || roundsLeft < 0) throw new PatternLimitError(pattern.raw);
  }

  function succeeds(attempt: Outcome): boolean {
    const floor = untried.push(attempt) - 1;
    let outcome: Outcome = false;
    while (outcome !== true && (outcome !== false || untried.length > floor)) {
      spend(1);
      outcome = outcome === false ? (untried.pop() as Outcome) : outcome();
    }
    untried.length = floor;
    return outcome;
  }

  function either(first: Outcome, second: Outcome): Outcome {
    untried.push(second);
    return first;
  }

  function takes(node: AST.Node, at: number, direction: Direction): boolean {
    if (!sets.has(node)) sets.set(node, charSetOf(node));
    return hasChar(sets.get(node) as CharSet, input[direction > 0 ? at : at - 1] ?? -1);
  }

  function options(
    node: { alternatives: AST.Alternative[] },
    direction: Direction,
    then: Continuation,
    option = 0,
  ): Continuation {
    const { elements } = node.alternatives[option] as AST.Alternative;
    const from =
      (index: number): Continuation =>
      (at, captures) =>
      () => {
        const element = elements[direction > 0 ? index : elements.length - 1 - index];
        return element === undefined ? then(at, captures) : match(element, direction, from(index + 1), at, captures);
      };
    if (option === node.alternatives.length - 1) return from(0);
    return (at, captures) =>
      either(from(0)(at, captures), () => options(node, direction, then, option + 1)(at, captures));
  }

  function match(node: AST.Element, direction: Direction, then: Continuation, at: number, captures: Captures): Outcome {
    switch (node.type) {
      case "Group":
        return options(node, direction, then)(at, captures);
      case "CapturingGroup": {
        const capture: Continuation = (end, older) =>
          then(end, { node, span: direction > 0 ? [at, end] : [end, at], older });
        return options(node, direction, capture)(at, captures);
      }
      case "Quantifier":
        return (node.element.type.startsWith("Character") ? run : rounds)(node, direction, then, at, captures);
      case "Backreference": {
        const [from, to] = spanOf([node.resolved].flat(), captures);
        const start = direction > 0 ? at : at - (to - from);
        let same = 0;
        while (from + same < to && input[from + same] === input[start + same]) same++;
        spend(same);
        return from + same === to && then(at + direction * same, captures);
      }
      case "Assertion": {
        if (node.kind === "word") {
          const isBoundary = hasChar(WORD, input[at - 1] ?? -1) !== hasChar(WORD, input[at] ?? -1);
          return isBoundary !== node.negate && then(at, captures);
        }
        if (!("alternatives" in node)) return at === (node.kind === "start" ? 0 : input.length) && then(at, captures);
        let seen = captures;
        const body = options(node, node.kind === "lookahead" ? 1 : -1, (_, inner) => {
          seen = inner;
          return true;
        });
        return succeeds(() => body(at, captures)) !== node.negate && then(at, seen);
      }
      default:
        return takes(node, at, direction) && then(at + direction, captures);
    }
  }

  /** A repeat of single characters, which takes no memory for each round. */
  function run(
    node: AST.Quantifier,
    direction: Direction,
    then: Continuation,
    at: number,
    captures: Captures,
  ): Outcome {
    let most = 0;
    while (most < node.max && takes(node.element, at + direction * most, direction)) most++;
    spend(most);
    const from = (tried: number): Outcome => {
      const end = at + direction * (node.greedy ? most - tried : node.min + tried);
      return (
        tried <= most - node.min &&
        either(
          () => then(end, captures),
          () => from(tried + 1),
        )
      );
    };
    return from(0);
  }

  function rounds(
    node: AST.Quantifier,
    direction: Direction,
    then: Continuation,
    at: number,
    older: Captures,
    done = 0,
  ): Outcome {
    roundsLeft--;
    const next: Continuation = (end, captures) =>
      (end !== at || done < node.min) && rounds(node, direction, then, end, captures, done + 1);
    const again: Outcome = () => done < node.max && match(node.element, direction, next, at, { node, older });
    const leave: Outcome = () => then(at, older);
    if (done < node.min) return again;
    return node.greedy ? either(again, leave) : either(leave, again);
  }

  /** Several groups may bear one name, but only one of them can have captured. */
  function spanOf(groups: AST.CapturingGroup[], captures: Captures): [number, number] {
    for (let entry = captures; entry !== undefined; entry = entry.older) {
      spend(1);
      const { node, span } = entry;
      const holds = (group: AST.Node): boolean => node.start <= group.start && group.end <= node.end;
      if (span ? groups.some((group) => group === node) : groups.every(holds)) return span ?? [0, 0];
    }
    return [0, 0];
  }

  const search = options(pattern, 1, () => true);
  for (let start = 0; start <= input.length; start++) {
    if (succeeds(() => search(start, undefined))) return true;
  }
  return false;
}
