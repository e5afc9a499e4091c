// Back-references are beyond automata, and no method decides them quickly on every text. This is the matcher of
// ECMA-262, section 22.2.2, with a count of its steps.
import type { AST } from "@eslint-community/regexpp";
import { InputError } from "../json/input-error.js";
import { type CharSet, hasChar } from "./char-set.js";
import { charSetOf, WORD } from "./parse.js";

const FREE_STEPS = 100_000;
const STEPS_PER_CHAR = 20;
/** Well within the call stack. */
const MAX_DEPTH = 1500;

/** A pattern with a back-reference took too many steps on a text. Whether it matches is not known. */
export class PatternLimitError extends InputError {
  override name = "PatternLimitError";

  constructor(readonly pattern: string) {
    super(`The pattern ${JSON.stringify(pattern)} has a back-reference, and takes too many steps on this text.`);
  }
}

/** The newest first. An entry with no `span` clears the groups within `node`. */
type Captures = { node: AST.Node; span?: [number, number]; older: Captures } | undefined;
type Continuation = (at: number, captures: Captures) => boolean;
type Direction = 1 | -1;

const sets = new WeakMap<AST.Node, CharSet>();

export function backtrackingSteps(text: string): number {
  return FREE_STEPS + STEPS_PER_CHAR * text.length;
}

export function backtrack(pattern: AST.Pattern, text: string): boolean {
  const input = Array.from(text, (char) => char.codePointAt(0) as number);
  let stepsLeft = backtrackingSteps(text);
  let depth = 0;

  function spend(steps: number): void {
    stepsLeft -= steps;
    if (stepsLeft < 0 || depth > MAX_DEPTH) throw new PatternLimitError(pattern.raw);
  }

  function takes(node: AST.Node, at: number, direction: Direction): boolean {
    spend(1);
    if (!sets.has(node)) sets.set(node, charSetOf(node));
    return hasChar(sets.get(node) as CharSet, input[direction > 0 ? at : at - 1] ?? -1);
  }

  function options(
    node: { alternatives: AST.Alternative[] },
    start: number,
    held: Captures,
    direction: Direction,
    then: Continuation,
  ): boolean {
    return node.alternatives.some(({ elements }) => {
      const from =
        (index: number): Continuation =>
        (at, captures) => {
          const element = elements[direction > 0 ? index : elements.length - 1 - index];
          return element === undefined ? then(at, captures) : match(element, at, captures, direction, from(index + 1));
        };
      return from(0)(start, held);
    });
  }

  function match(node: AST.Element, at: number, captures: Captures, direction: Direction, then: Continuation): boolean {
    depth++;
    spend(1);
    const matched = attempt(node, at, captures, direction, then);
    depth--;
    return matched;
  }

  function attempt(
    node: AST.Element,
    at: number,
    captures: Captures,
    direction: Direction,
    then: Continuation,
  ): boolean {
    switch (node.type) {
      case "Group":
        return options(node, at, captures, direction, then);
      case "CapturingGroup":
        return options(node, at, captures, direction, (end, older) =>
          then(end, { node, span: direction > 0 ? [at, end] : [end, at], older }),
        );
      case "Quantifier":
        return node.element.type.startsWith("Character")
          ? run(node, at, captures, direction, then)
          : rounds(node, 0, at, captures, direction, then);
      case "Backreference": {
        const [from, to] = [node.resolved]
          .flat()
          .map((group) => spanOf(group, captures))
          .find(Boolean) ?? [0, 0];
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
        const found = options(node, at, captures, node.kind === "lookahead" ? 1 : -1, (_, inner) => {
          seen = inner;
          return true;
        });
        return found !== node.negate && then(at, seen);
      }
      default:
        return takes(node, at, direction) && then(at + direction, captures);
    }
  }

  /** A repeat of single characters, which needs no stack. */
  function run(
    node: AST.Quantifier,
    at: number,
    captures: Captures,
    direction: Direction,
    then: Continuation,
  ): boolean {
    let most = 0;
    while (most < node.max && takes(node.element, at + direction * most, direction)) most++;
    for (let tried = 0; tried <= most - node.min; tried++) {
      if (then(at + direction * (node.greedy ? most - tried : node.min + tried), captures)) return true;
    }
    return false;
  }

  function rounds(
    node: AST.Quantifier,
    done: number,
    at: number,
    older: Captures,
    direction: Direction,
    then: Continuation,
  ): boolean {
    const again = (): boolean =>
      done < node.max &&
      match(
        node.element,
        at,
        { node, older },
        direction,
        (end, captures) => (end !== at || done < node.min) && rounds(node, done + 1, end, captures, direction, then),
      );
    if (done < node.min) return again();
    return node.greedy ? again() || then(at, older) : then(at, older) || again();
  }

  function spanOf(group: AST.CapturingGroup, captures: Captures): [number, number] | undefined {
    for (let entry = captures; entry !== undefined; entry = entry.older) {
      spend(1);
      const { node, span } = entry;
      if (span ? node === group : node.start <= group.start && group.end <= node.end) return span;
    }
    return undefined;
  }

  for (let start = 0; start <= input.length; start++) {
    if (options(pattern, start, undefined, 1, () => true)) return true;
  }
  return false;
}
