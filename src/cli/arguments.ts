import yargs, { type Argv, type Options } from "yargs";
import { InputError } from "../json/input-error.js";
import { type Command, placeholder, synopsis } from "./command.js";
import { suggestion } from "./suggest.js";

type Values = Parameters<Command["run"]>[0];

/** A parser that takes text as typed (`1.10` is no number, `a.b` no path) and leaves printing and exiting to us. */
export function createParser(words: readonly string[]): Argv {
  return yargs(words)
    .scriptName("schemaferry")
    .detectLocale(false)
    .parserConfiguration({
      "parse-numbers": false,
      "parse-positional-numbers": false,
      "dot-notation": false,
      "greedy-arrays": false,
    })
    .help(false)
    .version(false)
    .option("help", { alias: "h", type: "boolean", describe: "Show this help" })
    .wrap(Math.min(process.stdout.columns || 100, 120));
}

export function commandHelp(name: string, command: Command): Promise<string> {
  const positionals = Object.entries(command.positionals ?? {}).map(
    ([key, positional]) => `  ${placeholder(key, positional).padEnd(10)}  ${positional.describe}`,
  );
  const sections = [
    `${synopsis(name, command)} [options]`,
    `${command.summary}.`,
    command.details,
    positionals.length > 0 && `Arguments:\n${positionals.join("\n")}`,
  ];
  const examples = command.examples.map(([line, purpose]) => `  # ${purpose}\n  ${line}`);
  return createParser([])
    .options(command.options ?? {})
    .getHelp()
    .then((options) => [...sections, options, `Examples:\n${examples.join("\n\n")}`].filter(Boolean).join("\n\n"));
}

/** The values for `command.run`, or `undefined` where the words ask for help. */
export function parseArguments(name: string, command: Command, words: readonly string[]): Values | undefined {
  const options: Record<string, Options> = command.options ?? {};
  const refuse = (problem: string): never => {
    throw new InputError(`${problem}\nSee: schemaferry ${name} --help`);
  };
  const flags = words.slice(0, words.includes("--") ? words.indexOf("--") : undefined);
  if (flags.includes("--help") || flags.includes("-h")) return undefined;

  const values = createParser(words)
    .options(options)
    .requiresArg(Object.keys(options).filter((key) => options[key]?.type !== "boolean"))
    .strictOptions()
    .fail((message) => {
      const unknown = /^Unknown arguments?: ([^,]*)/.exec(message)?.[1];
      if (unknown === undefined) refuse(message.replace(/\s*\n\s*/g, " "));
      const flag = flags.find((word) => word.startsWith("-") && word.includes(unknown as string))?.split("=")[0];
      const typed = flag ?? `--${unknown}`;
      refuse(
        `Unknown option ${typed}.${suggestion(typed.replace(/^-+/, ""), [...Object.keys(options), "help"], "--")}`,
      );
    })
    .parseSync();
  for (const [key, { array, type, coerce }] of Object.entries(options)) {
    if (!array && type !== "array" && !coerce && Array.isArray(values[key]))
      refuse(`--${key} is given more than once.`);
  }

  // yargs's own positionals lose `-`, and whatever follows `--`.
  const rest = values._.map(String);
  for (const [key, positional] of Object.entries(command.positionals ?? {})) {
    if (rest.length === 0 && !positional.optional) {
      refuse(`${key.toUpperCase()} is missing. Usage: ${synopsis(name, command)}`);
    }
    Object.assign(values, { [key]: positional.variadic ? rest.splice(0) : rest.shift() });
  }
  if (rest.length > 0) refuse(`Unexpected argument "${rest[0]}". Usage: ${synopsis(name, command)}`);
  return values as Values;
}
