import { oncePer } from "../../../collections/once.js";
import { wordsOf } from "../../../compat/align/words.js";
import { numberLine } from "../../generate/numbers.js";
import { ancestry } from "../../space/spots.js";
import type { Leaf } from "../trace/leaves.js";
import { labelOf } from "./labels.js";

/** The number that a place counts from, where its description, or its name and its minimum, tell. */
export const originOf = (leaf: Leaf): 0 | 1 | undefined => countingAt(leaf).origin;

/** For the end of a range: 1 where it lies one past the last element, and 0 where it is the last. */
export const overhangOf = (leaf: Leaf): 0 | 1 | undefined => countingAt(leaf).overhang;

/** What a number gains from one way of counting to another, where both places say how they count. */
export function shiftBetween(from: Leaf, to: Leaf): number | undefined {
  const said = [originOf, overhangOf].filter((read) => (read(from) ?? read(to)) !== undefined);
  const shift = said.reduce((sum, read) => sum + Number(read(to)) - Number(read(from)), 0);
  return said.length === 0 || Number.isNaN(shift) ? undefined : shift;
}

const OF_COUNTING =
  /\d|zero|\bone\b|base|index|[ie][nx]clu|first|last|next|prev|start|count(?:s|ed|ing)\b|total|plus|minus|after|before|besides|with(?:out)? the|itself|now|longer/i;

/** Whether the description of a place, or of one that holds it, may be about what is counted, or from where. */
export const hintsAtCounting = (leaf: Leaf): boolean =>
  ancestry(leaf).some((spot) => OF_COUNTING.test(labelOf(spot).text));

/** Such as `from 1 to an inclusive end`. */
export function describeCounting(leaf: Leaf): string {
  const { origin, overhang } = countingAt(leaf);
  const end = overhang === undefined ? [] : `to an ${overhang ? "exclusive" : "inclusive"} end`;
  return [origin === undefined ? [] : `from ${origin}`, end].flat().join(" ");
}

const countingAt = oncePer((leaf: Leaf): Record<"origin" | "overhang", 0 | 1 | undefined> => {
  const name = wordsOf(labelOf(leaf).name).join(" ");
  const said = `${labelOf(leaf).text} ${name}`;
  const isPast = /exclusive|excluded|not included|(?:one|just) (?:past|after)|half-open/i.test(said);
  const isLast = /inclusive|(?<!not )included/i.test(said);
  return { origin: originIn(leaf, name, said), overhang: isPast === isLast ? undefined : isPast ? 1 : 0 };
});

const ORIGIN =
  /\b(zero|one|0|1)[- ](?:based|indexed)|(?:start(?:s|ing)?|count(?:s|ed|ing)?|numbered) (?:at|from|with) (zero|one|0|1)\b|first \w+ is (0|1)\b|\b(0|1) (?:is|=|for) (?:the first|jan)/i;

function originIn({ above, space }: Leaf, name: string, said: string): 0 | 1 | undefined {
  const stated = ORIGIN.exec(said);
  if (stated) return /zero|0/i.test(stated.slice(1).join("")) ? 0 : 1;
  if (/retr(?:y|ies)|attempts|tries/.test(name)) {
    if (/(?<!not )includ|total/i.test(said)) return 1;
    return /exclud|not (?:count|includ)|after the|additional|extra|retries$/i.test(said) ? 0 : undefined;
  }
  const isInherited = above && /-(?:based|indexed)/i.test(labelOf(above.spot).text);
  if (isInherited && !/length|count|size|width|height|total|id$/.test(name)) return originOf(above.spot);
  const { low } = numberLine(space);
  const isOrdinal = /\b(?:index|idx|page|line|column|col|row|position|rank|month|number)$/.test(name);
  return isOrdinal && (low === 1 || (low === 0 && /index|idx|month/.test(name))) ? low : undefined;
}
