import { writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { parse, stringify } from "yaml";
import { readSchemaText } from "../src/schema/text/index.js";
import { type Bench, CLI } from "./harness/bench.js";

const TEXT_DIFF = createRequire(import.meta.url).resolve("json-schema-diff-validator/dist/bin/cli.js");

/** An object with this many properties. Its narrow form loses one value of each enum. */
function wideSchema(size: number, narrow = false): object {
  const property = (index: number) => ({ description: `Field ${index}`, enum: narrow ? [index] : [index, "none"] });
  const properties = Object.fromEntries(Array.from({ length: size }, (_, index) => [`field${index}`, property(index)]));
  return { type: "object", properties };
}

/** What the command costs around the solver: starting, reading files and printing. */
export default async function (bench: Bench): Promise<void> {
  const cwd = bench.scratch();
  const writePair = (size: number): void => {
    writeFileSync(join(cwd, "old.json"), JSON.stringify(wideSchema(size), null, 2));
    writeFileSync(join(cwd, "new.json"), JSON.stringify(wideSchema(size, true), null, 2));
  };
  const diff = (...args: string[]) => ({ args: [CLI, "diff", "old.json", "new.json", ...args], cwd, status: 1 });

  writePair(3);
  await bench.processes("Starting", {
    "node -e 0": { args: ["-e", "0"] },
    "--version": { args: [CLI, "--version"] },
    "diff of two small files": diff(),
    "json-schema-diff-validator": { args: [TEXT_DIFF, "old.json", "new.json"], cwd, status: 1 },
    "diff --help": { args: [CLI, "diff", "--help"] },
  });

  for (const size of bench.quick ? [1000] : [1000, 10_000]) {
    const json = JSON.stringify(wideSchema(size), null, 2);
    const yaml = stringify(wideSchema(size));
    const read = (text: string, name: string) => readSchemaText(text, { name, uri: `file:///${name}` });
    await bench.functions(`Reading a schema of ${size} properties`, {
      "JSON.parse": () => JSON.parse(json),
      JSON: () => read(json, "a.json"),
      "JSON, with positions": () => read(json, "a.json").locate?.(""),
      "YAML, with positions": () => read(yaml, "a.yaml"),
      "the yaml package": () => parse(yaml, { uniqueKeys: false }),
    });

    writePair(size);
    const formats = ["json", "text", "markdown", "sarif"].map((format) => [format, diff("--format", format)]);
    await bench.processes(`diff with ${size} findings`, Object.fromEntries(formats), { rounds: 3 });
  }
}
