// Loading yargs takes twice as long as starting Node, so it only lays out the help, and Node's own parser reads.
import { parseArgs } from "node:util";
import { InputError } from "../json/input-error.js";
import { type Command, type Option, synopsis } from "./command.js";
import { isUsersFault } from "./faults.js";
import { suggestion } from "./suggest.js";

type Values = Parameters<Command["run"]>[0];

interface Flag {
  name: string;
  rawName: string;
  index: number;
  value: string | undefined;
  inlineValue: boolean | undefined;
}

/** The values for `command.run`, or `undefined` where the words ask for help. */
export function parseArguments(name: string, command: Command, words: readonly string[]): Values | undefined {
  const options: Record<string, Option> = command.options ?? {};
  const types = Object.entries(options).map(([key, { type, alias }]) => [
    key,
    { type: type ?? "string", ...(alias && { short: alias }) },
  ]);
  const parsed = parseArgs({
    args: [...words],
    options: Object.fromEntries(types),
    strict: false,
    allowNegative: true,
    tokens: true,
  });
  const flags: Flag[] = parsed.tokens.filter((token) => token.kind === "option");
  const typed = ({ index }: Flag): string => words[index]?.split("=")[0] ?? "";
  if (flags.some((flag) => ["--help", "-h"].includes(typed(flag)))) return undefined;

  try {
    const unknown = flags.find((flag) => !Object.hasOwn(options, flag.name));
    if (unknown) throw unknownOption(typed(unknown), options);
    const values = Object.entries(options).map(([key, option]) => [
      key.replace(/-(.)/g, (_, letter: string) => letter.toUpperCase()),
      optionValue(
        key,
        option,
        flags.filter((flag) => flag.name === key),
      ),
    ]);
    return Object.fromEntries([...values, ...positionalValues(name, command, parsed.positionals)]);
  } catch (error) {
    throw isUsersFault(error) ? new InputError(`${error.message}\nSee: schemaferry ${name} --help`) : error;
  }
}

function unknownOption(typed: string, options: Record<string, Option>): InputError {
  const word = typed.replace(/^-+/, "");
  // `--json` stands for `--format json`.
  const chooser = Object.keys(options).find((key) => options[key]?.choices?.includes(word));
  const hint = chooser
    ? ` Did you mean --${chooser} ${word}?`
    : suggestion(word, [...Object.keys(options), "help"], "--");
  return new InputError(`Unknown option ${typed}.${hint}`);
}

function optionValue(key: string, option: Option, flags: readonly Flag[]): unknown {
  const [first] = flags;
  if (!first && option.demandOption) throw new InputError(`--${key} is missing.`);
  if (!first) return option.default;
  if (option.type === "boolean") {
    if (flags.some(({ inlineValue }) => inlineValue)) throw new InputError(`--${key} takes no value.`);
    return !flags.at(-1)?.rawName.startsWith("--no-");
  }
  if (flags.length > 1 && !option.array) throw new InputError(`--${key} is given more than once.`);
  const texts = flags.map((flag) => textOf(flag, option));
  const value = option.array ? texts : (texts[0] as string);
  return option.coerce ? option.coerce(value) : value;
}

function textOf({ name, value, inlineValue }: Flag, { choices }: Option): string {
  // An empty value is usually a shell variable that was not set.
  if (!value) throw new InputError(`--${name} needs a value.`);
  if (!inlineValue && /^-\D/.test(value)) {
    throw new InputError(`--${name} needs a value. Write one that starts with a dash as --${name}=VALUE.`);
  }
  if (!choices || choices.includes(value)) return value;
  const list = `${choices.slice(0, -1).join(", ")} or ${choices.at(-1)}`;
  throw new InputError(`--${name} takes ${list}, not "${value}".${suggestion(value, choices)}`);
}

function positionalValues(name: string, command: Command, words: readonly string[]): [string, unknown][] {
  const rest = [...words];
  const usage = `Usage: ${synopsis(name, command)}`;
  const values = Object.entries(command.positionals ?? {}).map(([key, { optional, variadic }]): [string, unknown] => {
    if (rest.length === 0 && !optional) throw new InputError(`${key.toUpperCase()} is missing. ${usage}`);
    return [key, variadic ? rest.splice(0) : rest.shift()];
  });
  if (rest.length > 0) throw new InputError(`Unexpected argument "${rest[0]}". ${usage}`);
  return values;
}
