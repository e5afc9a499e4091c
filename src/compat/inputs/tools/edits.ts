import { jsonEqual } from "../../../json/equal.js";
import type { SemanticFinding } from "../../finding.js";
import { descriptionChanged, readOnlyLost, safetyWeakened } from "../../rules/tool.js";
import { OR_MAJOR } from "../../subject.js";
import { quote } from "../../wording.js";
import { unreadFinding, unreadMembers } from "../unread.js";
import { newRefusals } from "./refusals.js";
import type { Tool } from "./tool.js";

/** MCP's tool annotations, each with its safer value. The default of each is the other one. */
const HINTS = [
  { hint: "readOnlyHint", safe: true, loss: "is no longer read-only" },
  { hint: "destructiveHint", safe: false, loss: "may now be destructive" },
  { hint: "idempotentHint", safe: true, loss: "is no longer idempotent" },
  { hint: "openWorldHint", safe: false, loss: "may now reach the open world" },
] as const;

const CONTEXT_WORDS = 4;

/** What changed in a tool outside its schemas. */
export function editFindings(name: string, old: Tool, next: Tool): SemanticFinding[] {
  if (jsonEqual(old.get(), next.get())) return [];
  if (!old.form || !next.form) {
    const message = `The tool ${quote(name)} has changed, and has no schema to compare.`;
    return [unreadFinding(message, [old.get(), next.get()], old.part, next.part)];
  }
  const read = [old.form, next.form].flatMap(({ input, output }) => [input, output]);
  const findings = [...weakenedHints(name, old, next), ...unreadMembers(old.part, next.part, read)];
  return next.isTask
    ? findings
    : [...findings, ...newRefusals(name, old, next), ...changedDescription(name, old, next)];
}

function weakenedHints(name: string, old: Tool, next: Tool): SemanticFinding[] {
  // MCP gives `destructiveHint` and `idempotentHint` a meaning only for a tool that is not read-only.
  const writes = next.get("annotations", "readOnlyHint") !== true;
  return HINTS.filter(({ hint }) => hint === "readOnlyHint" || hint === "openWorldHint" || writes)
    .filter(({ hint, safe }) => old.get("annotations", hint) === safe && next.get("annotations", hint) !== safe)
    .map(({ hint, loss }) => ({
      ...(hint === "readOnlyHint"
        ? { rule: readOnlyLost, fix: `Put the writing in a new tool, ${OR_MAJOR}` }
        : { rule: safetyWeakened }),
      detail: hint,
      message: `The tool ${quote(name)} ${loss} (${hint}).`,
      old: old.locate("annotations", hint),
      new: next.get("annotations", hint) === undefined ? next.locate() : next.locate("annotations", hint),
    }));
}

/** Words that both texts start or end with are cut, but for a few. What differs is shown whole. */
function changedDescription(name: string, old: Tool, next: Tool): SemanticFinding[] {
  const [was, now] = [old, next].map(({ part }) => (part.text("description") ?? "").split(/\s+/).filter(Boolean)) as [
    string[],
    string[],
  ];
  if (was.join(" ") === now.join(" ")) return [];
  const shortest = Math.min(was.length, now.length);
  let [head, tail] = [0, 0];
  while (head < shortest && was[head] === now[head]) head++;
  while (tail < shortest - head && was.at(-1 - tail) === now.at(-1 - tail)) tail++;
  const [start, end] = [Math.max(head - CONTEXT_WORDS, 0), Math.max(tail - CONTEXT_WORDS, 0)];
  const excerpt = (words: string[]): string =>
    JSON.stringify(`${start > 0 ? "… " : ""}${words.slice(start, words.length - end).join(" ")}${end > 0 ? " …" : ""}`);
  return [
    {
      rule: descriptionChanged,
      detail: now.join(" "),
      message: `The description of ${quote(name)} was ${excerpt(was)} and is now ${excerpt(now)}.`,
      old: old.locate("description"),
      new: next.locate("description"),
    },
  ];
}
