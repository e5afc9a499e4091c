import { type AST, RegExpParser } from "@eslint-community/regexpp";
import { readPattern } from "../schema/pattern.js";
import { type CharSet, charRange, complement, unicodeProperty, union } from "./char-set.js";
import {
  ANYTHING,
  chars,
  choice,
  EMPTY,
  END,
  type Expression,
  look,
  NOTHING,
  repeat,
  START,
  sequence,
} from "./expression.js";

/** A pattern between two regular bounds, which are one and the same unless it has a back-reference or is opaque. */
export interface ParsedPattern {
  /** Absent for an opaque pattern. */
  readonly syntax: AST.Pattern | undefined;
  /** Matches all that the pattern matches. */
  readonly upper: Expression;
  /** Matches only what the pattern matches. */
  readonly lower: Expression;
}

export const WORD: CharSet = [0x30, 0x3a, 0x41, 0x5b, 0x5f, 0x60, 0x61, 0x7b];
const DIGIT = charRange(0x30, 0x39);
const SPACE = union([
  charRange(0x09, 0x0d),
  charRange(0x2000, 0x200a),
  ...[0x20, 0xa0, 0x1680, 0x2028, 0x2029, 0x202f, 0x205f, 0x3000, 0xfeff].map((codePoint) => charRange(codePoint)),
]);
const DOT = complement(union([charRange(0x0a), charRange(0x0d), charRange(0x2028, 0x2029)]));

const WORD_CHAR = chars(WORD);

function boundary(negated: boolean): Expression {
  const side = (afterWord: boolean): Expression =>
    sequence([look("behind", WORD_CHAR, !afterWord), look("ahead", WORD_CHAR, afterWord !== negated)]);
  return choice([side(true), side(false)]);
}

export function parsePattern(source: string): ParsedPattern {
  const reading = readPattern(source);
  if (reading.kind !== "read") return { syntax: undefined, upper: ANYTHING, lower: NOTHING };
  const spelt = reading.source;
  const syntax = new RegExpParser().parsePattern(spelt, 0, spelt.length, { unicode: true });
  let hasBackReference = false;

  /** `copy` is an upper bound of the text that a group captured: its assertions held there, and need not hold here. */
  function convert(node: AST.Pattern | AST.Element, bound: "upper" | "lower" | "copy"): Expression {
    switch (node.type) {
      case "Pattern":
      case "Group":
      case "CapturingGroup":
        return options(node.alternatives, bound);
      case "Quantifier":
        return repeat(convert(node.element, bound), node.min, node.max);
      case "Backreference":
        hasBackReference = true;
        if (bound !== "upper") return bound === "copy" ? ANYTHING : NOTHING;
        return choice(
          [node.resolved].flat().map((group) => repeat(convert(group, "copy"), hasCaptured(group, node) ? 1 : 0, 1)),
        );
      case "Assertion": {
        if (bound === "copy") return EMPTY;
        if (node.kind === "word") return boundary(node.negate);
        if (!("alternatives" in node)) return node.kind === "start" ? START : END;
        const opposite = bound === "upper" ? "lower" : "upper";
        const body = options(node.alternatives, node.negate ? opposite : bound);
        return look(node.kind === "lookahead" ? "ahead" : "behind", body, node.negate);
      }
      default:
        return chars(charSetOf(node));
    }
  }

  function options(alternatives: AST.Alternative[], bound: "upper" | "lower" | "copy"): Expression {
    return choice(alternatives.map(({ elements }) => sequence(elements.map((element) => convert(element, bound)))));
  }

  const upper = convert(syntax, "upper");
  return { syntax, upper, lower: hasBackReference ? convert(syntax, "lower") : upper };
}

/** Whether every way to the reference passes the group. A reference to a group that captured nothing matches "". */
function hasCaptured(group: AST.CapturingGroup, reference: AST.Backreference): boolean {
  for (let node = group as AST.Node | null; node !== null; node = node.parent) {
    if (node.type === "Assertion" && node.kind === "lookbehind") return false;
  }
  return group.parent.type === "Alternative" && group.end <= reference.start && reference.end <= group.parent.end;
}

/** The code points of a node that matches just one. */
export function charSetOf(node: AST.Node): CharSet {
  switch (node.type) {
    case "Character":
      return charRange(node.value);
    case "CharacterClassRange":
      return charRange(node.min.value, node.max.value);
    case "CharacterClass": {
      const set = union(node.elements.map(charSetOf));
      return node.negate ? complement(set) : set;
    }
    case "CharacterSet": {
      if (node.kind === "any") return DOT;
      const set =
        node.kind === "property"
          ? unicodeProperty(node.raw.slice(3, -1))
          : { digit: DIGIT, space: SPACE, word: WORD }[node.kind];
      return node.negate ? complement(set) : set;
    }
    default:
      throw new Error(`${node.type} is no set of characters`);
  }
}
