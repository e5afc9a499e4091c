import { expect, test } from "vitest";
import { parseArguments } from "../../src/cli/arguments.js";
import { integerOption, textOrJsonOption } from "../../src/cli/options.js";

const command = {
  positionals: { type: {}, files: { variadic: true, optional: true } },
  options: {
    format: textOrJsonOption,
    version: { type: "string" },
    data: { type: "string", array: true },
    runs: integerOption("runs", ""),
    "dry-run": { type: "boolean" },
  },
};
const parse = (line) => parseArguments("demo", command, line.split(" ").filter(Boolean));

test.each([
  ["1.10 --version 1.10", { type: "1.10", version: "1.10", files: [], format: "text" }],
  ["a - -- --help 007", { files: ["-", "--help", "007"] }],
  ["--data x a --data y b", { type: "a", data: ["x", "y"], files: ["b"] }],
  ["--dry-run a --runs=12", { type: "a", dryRun: true, runs: 12 }],
  ["a --no-dry-run", { dryRun: false }],
  ["a --version=-x", { version: "-x", dryRun: undefined }],
])("reads %s", (line, values) => {
  expect(parse(line)).toMatchObject(values);
});

test.each([
  ["", "TYPE is missing. Usage: schemaferry demo TYPE [FILES...]"],
  ["a --fromat json", "Unknown option --fromat. Did you mean --format?"],
  ["a --dry", "Did you mean --dry-run?"],
  ["a --database x", "Did you mean --data?"],
  ["a --json", "Did you mean --format json?"],
  ["a -f", "Did you mean --format?"],
  ["a -z", "Unknown option -z.\n"],
  ["a -format json", "Unknown option -format. Did you mean --format?"],
  ["a --xylophone", "Unknown option --xylophone.\n"],
  ["a --format jsno", '--format takes text or json, not "jsno". Did you mean json?'],
  ["a --version", "--version needs a value."],
  ["a --version --dry-run", "--version needs a value."],
  ["a --no-version 1", "--version needs a value."],
  ["a --no-version=1", "Unknown option --no-version."],
  ["a --version=", "--version needs a value."],
  ["a --dry-run=yes", "--dry-run takes no value."],
  ["a --version 1 --version 2", "--version is given more than once."],
  ["a --runs 1e3", '--runs takes one whole number from 1 up, not "1e3".'],
  ["a --runs 0", "from 1 up"],
])("refuses %j", (line, message) => {
  expect(() => parse(line)).toThrow(message);
});

test("help wins over mistakes", () => {
  expect(parse("--unknown -h")).toBeUndefined();
});
