import { readdirSync } from "node:fs";
import { InputError } from "../json/input-error.js";
import { parseArguments } from "./arguments.js";
import { type Command, EXIT, type ExitCode } from "./command.js";
import { tuneForDiff } from "./engine.js";
import { print } from "./output.js";
import { suggestion } from "./suggest.js";
import { packageVersion } from "./version.js";

/** The bundler writes each file of `commands/` beside this one, under this suffix. */
const SUFFIX = ".command.js";

function commandNames(): string[] {
  const files = readdirSync(new URL(".", import.meta.url));
  return files.filter((file) => file.endsWith(SUFFIX)).map((file) => file.slice(0, -SUFFIX.length));
}

async function loadCommand(name: string): Promise<Command> {
  return (await import(new URL(name + SUFFIX, import.meta.url).href)).default;
}

function loadCommands(): Promise<(readonly [string, Command])[]> {
  return Promise.all(commandNames().map(async (name) => [name, await loadCommand(name)] as const));
}

async function fullHelp(): Promise<string> {
  const { overview } = await import("./help.js");
  return overview(await loadCommands());
}

/** Runs the command that the words name. Only that command's code is loaded. */
export async function dispatch([name, ...words]: readonly string[]): Promise<ExitCode> {
  if (name === undefined) throw new InputError(`Name a command.\n\n${await fullHelp()}`);
  if (name === "help") return dispatch([...words.slice(0, 1), "--help"]);
  if (name === "--help" || name === "-h") return show(await fullHelp());
  if (name === "--version" || name === "-v") return show(packageVersion());
  if (name === "--get-yargs-completions") {
    const { completions } = await import("./help.js");
    return show(await completions(await loadCommands(), words));
  }

  const names = commandNames();
  if (!names.includes(name)) {
    const problem = name.startsWith("-")
      ? `A command comes before ${name}.${suggestion(name, ["--help", "--version"])}`
      : `Unknown command "${name}".${suggestion(name, names)}`;
    throw new InputError(`${problem}\nThe commands are ${names.join(", ")}.`);
  }
  if (name === "diff") tuneForDiff(words);
  const command = await loadCommand(name);
  const values = parseArguments(name, command, words);
  if (values) return command.run(values);
  const { commandHelp } = await import("./help.js");
  return show(await commandHelp(name, command));
}

function show(text: string): ExitCode {
  print(text);
  return EXIT.passed;
}
