import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { compareTexts } from "../api-pairs.js";

/** What was edited between the two versions of an example, and the rules that say so. The others differ in nothing. */
const EDITS: Record<string, [edit: string, rules: string[]]> = {
  "gitter-streaming.yml": [
    "The operation gains a method, and the messages' bindings lose a level.",
    ["undecided", "undecided"],
  ],
  "mercure.yml": ["The parameter was an integer, and is any string.", ["type-widened", "type-widened"]],
  "operation-security.yml": ["A header moves from the bindings to the message.", ["field-added", "undecided"]],
  "rpc-client.yml": ["The parameter loses its pattern, and a message its bindings.", ["pattern-widened", "undecided"]],
  "rpc-server.yml": ["The parameter loses its pattern, and a message its bindings.", ["pattern-widened", "undecided"]],
};

/** The specification's examples: each is read whole, and 2.6.0 against 3.0.0 shows only what was edited. */
export default async function (shared: string): Promise<boolean> {
  const folder = (version: string): string => join(shared, "real/asyncapi", version);
  const read = (version: string, file: string): string => readFileSync(join(folder(version), file), "utf8");
  const faults: string[] = [];
  let files = 0;
  for (const version of ["v2.6.0", "v3.0.0"]) {
    for (const file of readdirSync(folder(version))) {
      const text = read(version, file);
      // Only an operation that was read has an example when it is removed.
      const { changes } = compareTexts(text, JSON.stringify({ asyncapi: version.slice(1) }));
      const isRead =
        changes.length > 0 && changes.every(({ example }) => example !== undefined && !example.includes("…"));
      // Some examples name their Avro schemas by URL, which earns a warning.
      const isQuiet = compareTexts(text, text).changes.every(({ message }) => message.includes("is never fetched"));
      if (!isRead || !isQuiet) faults.push(`${version}/${file} is not read whole`);
      files++;
    }
  }
  const pairs = readdirSync(folder("v2.6.0"));
  for (const file of pairs) {
    const rules = compareTexts(read("v2.6.0", file), read("v3.0.0", file)).changes.map(({ rule }) => rule);
    if (rules.sort().join() !== (EDITS[file]?.[1] ?? []).join())
      faults.push(`${file} gives ${rules.join(", ") || "nothing"}`);
  }
  console.log(
    `asyncapi: ${files} files read; ${Object.keys(EDITS).length} of ${pairs.length} pairs were edited; ${faults.length} wrong${faults.length > 0 ? "  FAILED" : ""}`,
  );
  for (const fault of faults) console.log(`  wrong  ${fault}`);
  return faults.length === 0;
}
