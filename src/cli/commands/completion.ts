import { defineCommand, EXIT } from "../command.js";
import { print } from "../output.js";

export default defineCommand({
  summary: "Print a script that completes commands and options in bash or zsh",
  details: "The script is for zsh where SHELL names it, and for bash otherwise.",
  examples: [["schemaferry completion >> ~/.bashrc", "Complete with the tab key in every new shell"]],
  async run() {
    const { completionScript } = await import("../help.js");
    print(await completionScript());
    return EXIT.passed;
  },
});
