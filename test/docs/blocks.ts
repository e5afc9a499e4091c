/**
 * The steps of a page's examples. A fenced block is marked after its language:
 *
 * - `file=PATH` writes a file.
 * - `console run` holds `$ commands`, each above its output. One that must fail ends in `# exits N`.
 * - `ts run` or `js run` is a module, whose `// => comments` give what it prints. `continue` adds to the last one.
 *
 * In expected output, `...` matches anything.
 */
export type Step =
  | { kind: "file"; path: string; text: string }
  | { kind: "command"; line: string; status: number; output: string }
  | { kind: "script"; language: string; text: string };

const FENCE = /^(`{3,})(\S*) *(.*)\n([\s\S]*?)^\1$/gm;

export function stepsOf(markdown: string): Step[] {
  const steps: Step[] = [];
  for (const [, , language, mark, text] of markdown.matchAll(FENCE)) {
    if (mark.startsWith("file=")) steps.push({ kind: "file", path: mark.slice("file=".length), text });
    else if (mark === "run" && language === "console") steps.push(...commandsOf(text));
    else if (mark === "run") steps.push({ kind: "script", language, text });
    else if (mark === "continue") steps.findLast((step) => step.kind === "script").text += text;
    else if (mark !== "") throw new Error(`Unknown mark "${mark}" on a ${language} block`);
  }
  return steps;
}

function commandsOf(text: string): Step[] {
  const commands = text.split(/^\$ /m).slice(1);
  return commands.map((command) => {
    const [, line, output] = /^((?:.*\\\n)*.*)\n([\s\S]*)$/.exec(command);
    return { kind: "command", line, status: Number(/# exits (\d+)$/.exec(line)?.[1] ?? 0), output };
  });
}

export function printedBy(script: string): string {
  return [...script.matchAll(/\/\/ => (.*)/g)].map(([, text]) => text).join("\n");
}

/** Whether output is as documented. Output that the page does not show is not checked. */
export function isAsShown(output: string, shown: string, tidy: (text: string) => string): boolean {
  if (shown.trim() === "") return true;
  const parts = tidy(shown).split(/\s*\.\.\.\s*/);
  const literals = parts.map((part) => part.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  return new RegExp(`^${literals.join(".*")}$`, "s").test(tidy(output));
}
