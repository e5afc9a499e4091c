import { once } from "node:events";
import { createReadStream, createWriteStream } from "node:fs";
import { createInterface } from "node:readline";

/** The usual script: `node SCRIPT INPUT [OUTPUT]`, with `rewrite` called on each parsed line. */
export async function eachLine(rewrite) {
  const [input, outputFile] = process.argv.slice(2);
  const output = outputFile && createWriteStream(outputFile, { highWaterMark: 1 << 20 });
  for await (const line of createInterface({ input: createReadStream(input), crlfDelay: Infinity })) {
    const record = rewrite(JSON.parse(line));
    if (output && !output.write(`${JSON.stringify(record)}\n`)) await once(output, "drain");
  }
  output?.end();
}
