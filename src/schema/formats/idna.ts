// IDNA2008 (RFC 5890 to 5893) after the mapping of UTS 46. RFC 5892 derives its table of code points from Unicode's
// properties, which the engine already has, so no bundle needs to carry that table.
/// <reference path="./punycode.d.ts" />

import { decode, encode } from "punycode/punycode.es6.js";
import { remembered } from "../../collections/once.js";
import * as classes from "./idna-classes.js";

const MAX_NAME = 253;
const MAX_LABEL = 63;
const ASCII = /^[ -~]*$/;

/** RFC 5892, section 2: letters and digits that case folding leaves alone, less three blocks of marks and old Hangul. */
const ALLOWED = String.raw`^(?:[-\u00df\u03c2\u06fd\u06fe\u0f0b\u3007\u00b7\u0375\u05f3\u05f4\u30fb]|\p{Join_Control}|(?![\p{CWKCF}\u0640\u07fa\u3031-\u3035\u303b\u1100-\u11ff\ua960-\ua97f\ud7b0-\ud7ff]|[\u302e\u302f\u20d0-\u20ff\u{1d100}-\u{1d24f}])[\p{Ll}\p{Lu}\p{Lo}\p{Lm}\p{Nd}\p{Mn}\p{Mc}])+$`;

/** RFC 5891, section 4.2.3, and the contextual rules of RFC 5892 but for joiners. */
const MISPLACED = String.raw`^-|-$|^..--|^\p{M}|(?<!l)\u00b7|\u00b7(?!l)|\u0375(?!\p{sc=Greek})|(?<!\p{sc=Hebrew})[\u05f3\u05f4]|^(?!.*[\p{sc=Hira}\p{sc=Kana}\p{sc=Han}]).*\u30fb|^(?=.*[\u0660-\u0669]).*[\u06f0-\u06f9]`;

const made = new Map<string, RegExp>();

/** A literal with Unicode properties would cost every program milliseconds as it loads. */
function regex(source: string, flags = "u"): RegExp {
  return remembered(made, source, () => new RegExp(source, flags));
}

export function followsIdna(name: string): boolean {
  const labels = name.split(/[.\u3002\uff0e\uff61]/).map(unicodeLabel);
  if (!labels.every((label) => label !== undefined)) return false;
  const lengths = labels.map((label) => (ASCII.test(label) ? label : `xn--${encode(label)}`).length);
  const directions = labels.map(directionsOf);
  return (
    Math.max(...lengths) <= MAX_LABEL &&
    lengths.reduce((sum, length) => sum + 1 + length) <= MAX_NAME &&
    labels.every((label) => regex(ALLOWED).test(label) && !regex(MISPLACED).test(label) && joinersFit(label)) &&
    // RFC 5893: one label that runs from right to left holds all of them to its rule.
    (!/[RA]/.test(directions.join()) ||
      directions.every((each) => /^(?:R(?:[REN]*[RE]|[RAN]*[RA])?|L(?:[LEN]*[LE])?)$/.test(each)))
  );
}

/** A label in lower case and, if it is an `xn--` label, decoded. Nothing where it is not what encoding would give. */
function unicodeLabel(written: string): string | undefined {
  if (/^xn--/i.test(written) && !ASCII.test(written)) return undefined;
  const label = written
    .replace(regex(String.raw`(?![\u00df\u03c2]|\p{Join_Control})\p{CWKCF}`, "gu"), folded)
    .normalize("NFC");
  if (!label.startsWith("xn--")) return label;
  try {
    const decoded = decode(label.slice(4));
    const isCanonical = decoded.normalize("NFC") === decoded && `xn--${encode(decoded)}` === label;
    return isCanonical && !ASCII.test(decoded) ? decoded : undefined;
  } catch {
    return undefined;
  }
}

/** Unicode's NFKC case folding of one character. Invisible ones vanish, but not those that control direction or layout. */
function folded(char: string): string {
  if (regex(String.raw`[\u00ad\u200b\u2060\u2064\ufeff\u{1bca0}-\u{1bca3}]|\u034f|\p{VS}`).test(char)) return "";
  if (char === "\u1e9e") return "\u00df";
  // Cherokee folds to its capitals.
  if (regex(String.raw`\p{sc=Cherokee}`).test(char)) return char.toUpperCase();
  const fold = (each: string): string =>
    regex(String.raw`\p{CWCF}`).test(each) ? each.toUpperCase().toLowerCase() : each;
  return Array.from(char.normalize("NFKD"), fold).join("").normalize("NFKC");
}

/** RFC 5892, appendix A: a joiner follows a virama, and a non-joiner may also stand between letters that join. */
function joinersFit(label: string): boolean {
  return Array.from(label.matchAll(regex(String.raw`(?<=(.?))\p{Join_Control}`, "gu"))).every(
    ({ 0: joiner, 1: before = "", index }) => {
      if (isVirama(before)) return true;
      const { JOINS_BOTH: both, JOINS_LEFT: left, JOINS_RIGHT: right } = classes;
      const between = regex(String.raw`(?<=[${both}${left}]\p{Mn}*).\p{Mn}*[${both}${right}]`, "uy");
      between.lastIndex = index;
      return joiner === "\u200c" && between.test(label);
    },
  );
}

/** A virama has the combining class 9, so normalizing puts it between marks of the classes 8 and 10. */
function isVirama(char: string): boolean {
  const [eight, ten] = ["\u3099", "\u05b0"];
  return ![eight, ten, ""].includes(char) && (ten + char + eight).normalize("NFD") === eight + char + ten;
}

/** A letter for each character but a mark: A and E for the two kinds of digit, N for neutral, and else R or L. */
function directionsOf(label: string): string {
  const { ARABIC_NUMBER, EUROPEAN_NUMBER, NEUTRAL, RIGHT_TO_LEFT } = classes;
  const kinds = regex(
    String.raw`(\p{Mn})|([${ARABIC_NUMBER}])|([${EUROPEAN_NUMBER}])|([${NEUTRAL}])|([${RIGHT_TO_LEFT}])|.`,
    "gu",
  );
  return label.replace(kinds, (_, mark, arabic, european, neutral, right) =>
    mark ? "" : arabic ? "A" : european ? "E" : neutral ? "N" : right ? "R" : "L",
  );
}
