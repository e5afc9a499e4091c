import { memo } from "../../automata/memo.js";
import { ASSERTIONS } from "../../schema/dialects.js";

/** Words that are one slip away from a short keyword are mostly meant, as `note` and `when` are. */
const SHORTEST_WITH_SLIP = 5;

const bare = (key: string): string => key.toLowerCase().replace(/[$_\s-]/g, "");

/** The keyword that a key was most likely meant to be, or "". They differ in case and punctuation, or by one slip. */
export const resembledKeyword = memo((key: string): string => {
  if (ASSERTIONS.has(key) || key.startsWith("x-")) return "";
  const typed = bare(key);
  const keywords = [...ASSERTIONS];
  return (
    keywords.find((keyword) => bare(keyword) === typed) ??
    keywords.find((keyword) => isSlip(typed, bare(keyword))) ??
    ""
  );
});

/** Two neighbours swapped, or one letter added, dropped or replaced. */
function isSlip(typed: string, word: string): boolean {
  let at = 0;
  while (at < word.length && typed[at] === word[at]) at++;
  const agree = (skipped: number, dropped: number): boolean => typed.slice(at + skipped) === word.slice(at + dropped);
  if (typed[at] === word[at + 1] && typed[at + 1] === word[at] && agree(2, 2)) return true;
  return (word.length >= SHORTEST_WITH_SLIP || typed === `${word}s`) && (agree(1, 0) || agree(0, 1) || agree(1, 1));
}
