import type { InferredOptionTypes } from "yargs";

export const EXIT = { passed: 0, failed: 1, badInput: 2, undecided: 3 } as const;
export type ExitCode = (typeof EXIT)[keyof typeof EXIT];

export interface Positional {
  describe: string;
  optional?: boolean;
  /** Takes all the remaining arguments. */
  variadic?: boolean;
}

/** The part of yargs's options that `parseArguments` honours. */
export interface Option {
  describe: string;
  /** An option takes a value unless it is `boolean`. Then `--no-NAME` makes it false. */
  type?: "string" | "boolean";
  /** One letter. */
  alias?: string;
  choices?: readonly string[];
  /** May be repeated. */
  array?: boolean;
  demandOption?: boolean;
  default?: unknown;
  /** Turns what was typed into the value, or throws `InputError`. */
  coerce?(typed: string | string[]): unknown;
}

type Positionals = Record<string, Positional>;
type OptionTable = Record<string, Option>;

type CamelCase<Key> = Key extends `${infer Head}-${infer Tail}` ? `${Head}${Capitalize<CamelCase<Tail>>}` : Key;

type Arguments<P extends Positionals, O extends OptionTable> = {
  [Key in keyof InferredOptionTypes<O> & string as CamelCase<Key>]: InferredOptionTypes<O>[Key];
} & {
  [Name in keyof P]: P[Name] extends { variadic: true }
    ? string[]
    : P[Name] extends { optional: true }
      ? string | undefined
      : string;
};

/** The default export of a file in `commands/`. The file's name is the command's. */
export interface Command<P extends Positionals = Positionals, O extends OptionTable = OptionTable> {
  /** One line, with no full stop. */
  summary: string;
  /** More for `--help` and the command reference, such as what makes the command fail. */
  details?: string;
  /** In the order in which they are typed. */
  positionals?: P;
  options?: O;
  examples: readonly [Example, ...Example[]];
  run(args: Arguments<P, O>): ExitCode | Promise<ExitCode>;
}

type Example = readonly [commandLine: string, purpose: string];

export function defineCommand<const P extends Positionals, const O extends OptionTable>(
  command: Command<P, O>,
): Command<P, O> {
  return command;
}

/** How a positional is shown: `OLD`, `[TYPE]`, `[PATH...]`. */
export function placeholder(name: string, { optional, variadic }: Positional): string {
  const word = `${name.toUpperCase()}${variadic ? "..." : ""}`;
  return optional ? `[${word}]` : word;
}

export function synopsis(name: string, { positionals = {} }: Command): string {
  return ["schemaferry", name, ...Object.entries(positionals).map((entry) => placeholder(...entry))].join(" ");
}
