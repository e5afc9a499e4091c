import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { parseArguments } from "../../src/cli/arguments.js";
import { commandHelp } from "../../src/cli/help.js";
import { ROOT } from "../support/cli.js";
import { commandReference, loadCommands } from "./command-reference.js";

const commands = await loadCommands();

test("the command reference is up to date", async () => {
  const options = { cwd: ROOT, input: commandReference(commands), encoding: "utf8" } as const;
  const page = execFileSync("node_modules/.bin/biome", ["format", "--stdin-file-path=docs/commands.md"], options);
  await expect(page).toMatchFileSnapshot("../../docs/commands.md");
});

test.each(commands)("the help of %s has examples that it accepts", async (name, command) => {
  const help = await commandHelp(name, command);
  for (const [line] of command.examples) {
    expect(help).toContain(line);
    const ours = line.split(/ [|<>&]+ /).find((part) => part.startsWith(`schemaferry ${name}`));
    const words = ours.match(/"[^"]*"|'[^']*'|\S+/g).map((word) => word.replace(/^["']|["']$/g, ""));
    expect(parseArguments(name, command, words.slice(2))).toBeDefined();
  }
});
