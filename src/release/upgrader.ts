import type { Change } from "../compat/change.js";
import { parsePointer } from "../json/pointer.js";

/** Names from schemas reach the code only inside string literals, and in comments that they cannot end. */
const comment = (text: string): string => `// ${text.replace(/[\p{C}\p{Zl}\p{Zp}]/gu, " ")}`;
const literal = (value: string): string => JSON.stringify(value);

/**
 * The `upgrade` member for a step with these breaks. Renames are filled in. While anything else is left it throws,
 * since no test could tell an upgrader that forgets a changed unit from a finished one.
 */
export function upgraderFor(breaks: readonly Change[], step: string): string {
  const renames = breaks
    .flatMap(({ rename, path, uses = [] }) => (rename ? [path, ...uses].map((place) => ({ place, ...rename })) : []))
    .map(({ place, from, to }) => ({ segments: parsePointer(place) ?? [], from, to }))
    .filter(({ segments, from }) => segments.at(-1) === from)
    .sort((a, b) => b.segments.length - a.segments.length);
  const calls = renames.map(
    ({ segments, to }) => `renameField(upgraded, [${segments.map(literal).join(", ")}], ${literal(to)});`,
  );
  const left = breaks.filter(({ rename }) => rename === undefined);
  const lines = [
    "const upgraded = JSON.parse(JSON.stringify(payload));",
    ...calls,
    ...left.map(({ path, message }) => comment(`TODO ${path || "/"}: ${message}`)),
    ...(left.length > 0 ? [`throw new Error(${literal(`Finish the upgrader ${step}, and delete this line.`)});`] : []),
    "return upgraded;",
  ];
  return `upgrade: (payload) => {\n${lines.map((line) => `  ${line}\n`).join("")}}`;
}

/** For a version whose way to a normalized form of the author's own design only the author knows. */
export function unwrittenUpgrader(version: string): string {
  const message = `Write the upgrader from ${version} to the normalized form.`;
  return `upgrade: () => {\n  throw new Error(${literal(message)});\n}`;
}

export function renameHelper(isTypeScript: boolean): string {
  const typed = (text: string): string => (isTypeScript ? text : "");
  return `/** Renames, in place, the field that \`path\` ends in. A "*" before that stands for every item or key. */
function renameField(value${typed(": unknown")}, [step = "", ...rest]${typed(": string[]")}, name${typed(": string")})${typed(": void")} {
  if (typeof value !== "object" || value === null) return;
  for (const [key, member] of Object.entries(value)) {
    if (rest.length > 0 && (step === key || step === "*")) renameField(member, rest, name);
    if (rest.length > 0 || step !== key) continue;
    Reflect.deleteProperty(value, key);
    Object.defineProperty(value, name, { value: member, enumerable: true, writable: true, configurable: true });
  }
}`;
}
