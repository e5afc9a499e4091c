import yargs, { type Argv } from "yargs";
import { type Command, placeholder, synopsis } from "./command.js";

function createLayout(): Argv {
  return yargs([])
    .scriptName("schemaferry")
    .detectLocale(false)
    .version(false)
    .help("help", "Show this help")
    .alias("help", "h")
    .wrap(Math.min(process.stdout.columns || 100, 120));
}

export async function overview(commands: readonly (readonly [string, Command])[]): Promise<string> {
  const layout = createLayout()
    .usage("schemaferry COMMAND [options]")
    .option("version", { alias: "v", type: "boolean", describe: "Show the version" });
  for (const [name, { summary }] of commands) layout.command(name, summary);
  return `${await layout.getHelp()}

Examples:
  schemaferry diff old.json new.json
  schemaferry check schemas --against origin/main
  schemaferry check --help

Exit codes: 0 passes, 1 fails, 2 bad input or usage, 3 undecided.`;
}

export async function commandHelp(name: string, command: Command): Promise<string> {
  const layout = createLayout()
    .usage(
      [`${synopsis(name, command)} [options]`, `${command.summary}.`, command.details].filter(Boolean).join("\n\n"),
    )
    .options(command.options ?? {});
  const positionals = Object.entries(command.positionals ?? {}).map(
    ([key, positional]) => `  ${placeholder(key, positional).padEnd(10)}  ${positional.describe}`,
  );
  const examples = command.examples.map(([line, purpose]) => `  # ${purpose}\n  ${line}`);
  const help = await layout.getHelp();
  const described = positionals.length > 0 ? `Arguments:\n${positionals.join("\n")}\n\n` : "";
  return `${help.replace(/^(?=Options:)/m, () => described)}\n\nExamples:\n${examples.join("\n\n")}`;
}

export function completionScript(): Promise<string> {
  return new Promise((resolve) => {
    createLayout()
      .completion("completion", false)
      .parse(["completion"], {}, (_error, _values, output) => resolve(output));
  });
}

/** What may follow the words typed so far. The script from `completionScript` asks for this, with its own name first. */
export async function completions(commands: readonly (readonly [string, Command])[], words: string[]): Promise<string> {
  const layout = createLayout().completion("completion", false);
  const [, name, ...rest] = words;
  const command = rest.length > 0 ? commands.find(([each]) => each === name)?.[1] : undefined;
  if (command === undefined) for (const [each, { summary }] of commands) layout.command(each, summary);
  // Without `coerce`, which would refuse a value that is only half typed.
  for (const [key, { describe, type, choices }] of Object.entries(command?.options ?? {})) {
    layout.option(key, { describe, type, choices });
  }
  return (await layout.getCompletion(command ? rest : [name ?? ""])).join("\n");
}
