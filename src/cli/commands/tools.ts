import { resolve } from "node:path";
import { printable, printableJson } from "../../report/printable.js";
import { count } from "../../report/words.js";
import { writeAtomically } from "../../workspace/files/disk.js";
import { listServerTools } from "../../workspace/mcp-server.js";
import { defineCommand, EXIT } from "../command.js";
import { print } from "../output.js";
import { packageVersion } from "../version.js";

export default defineCommand({
  summary: "Write the whole tool list of an MCP server",
  details:
    "Starts the server, reads every page of tools/list, and stops it. Commit the file, and check gates it. " +
    "It needs the package @modelcontextprotocol/sdk.",
  positionals: { server: { describe: "The command that starts the server, after --", variadic: true } },
  options: { out: { type: "string", describe: "The file to write, instead of standard output" } },
  examples: [["schemaferry tools --out tools.json -- node server.js", "Save a server's tools for the gate"]],
  async run({ server, out }) {
    const tools = await listServerTools(server, packageVersion());
    const text = printableJson({ tools }, 2);
    if (out !== undefined) writeAtomically(resolve(out), `${text}\n`);
    print(out === undefined ? text : printable(`Wrote ${count(tools.length, "tool")} to ${out}`));
    return EXIT.passed;
  },
});
