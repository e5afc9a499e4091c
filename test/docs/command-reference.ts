import { readdirSync } from "node:fs";
import { type Command, placeholder, synopsis } from "../../src/cli/command.js";

export async function loadCommands(): Promise<[string, Command][]> {
  const names = readdirSync(new URL("../../src/cli/commands", import.meta.url)).map((file) => file.replace(".ts", ""));
  return Promise.all(names.map(async (name) => [name, (await import(`../../src/cli/commands/${name}.ts`)).default]));
}

/** Outside code, `<` would open a tag. */
const prose = (text: string) => text.replace(/`[^`]*`|</g, (match) => (match === "<" ? "&lt;" : match));
const row = (...cells: string[]) => `| ${cells.map((cell) => prose(cell).replaceAll("|", "\\|")).join(" | ")} |`;

function optionRow([name, option]): string {
  const value = option.type === "boolean" ? "" : ` ${option.choices?.join("|") ?? "VALUE"}`;
  const flags = [option.alias && `\`-${option.alias}\``, `\`--${name}${value}\``].filter(Boolean).join(", ");
  const notes = [
    option.describe,
    option.demandOption && "Required",
    option.default !== undefined && option.default !== false && `Default: \`${option.default}\``,
  ];
  return row(flags, notes.filter(Boolean).join(". "));
}

function section([name, command]: [string, Command]): string {
  const rows = [
    ...Object.entries(command.positionals ?? {}).map(([key, it]) => row(`\`${placeholder(key, it)}\``, it.describe)),
    ...Object.entries(command.options ?? {}).map(optionRow),
  ];
  const examples = command.examples.map(([line, purpose]) => `# ${purpose}\n${line}`);
  return [
    `## ${name}`,
    `\`${synopsis(name, command)} [options]\``,
    prose([`${command.summary}.`, command.details].filter(Boolean).join(" ")),
    [row("Argument", "Meaning"), row("---", "---"), ...rows].join("\n"),
    `\`\`\`sh\n${examples.join("\n\n")}\n\`\`\``,
  ].join("\n\n");
}

export function commandReference(commands: [string, Command][]): string {
  return `<!-- Generated from src/cli/commands/. To update it: npx vitest run test/docs/commands --update -->

# Commands

| Command | Job |
| --- | --- |
${commands.map(([name, { summary }]) => row(`[\`${name}\`](#${name})`, summary)).join("\n")}

Reports go to standard output and errors to standard error. \`schemaferry COMMAND --help\` prints that command's part of this page.

| Exit code | Meaning |
| --- | --- |
| 0 | Passed |
| 1 | Failed: a break, a failed test or a rejected record |
| 2 | Bad input or usage |
| 3 | Undecided: nothing failed, but something could not be proved |
| 70 | An unexpected error, printed with its trace |
| 141 | Standard output was closed before the command had finished |

${commands.map(section).join("\n\n")}
`;
}
