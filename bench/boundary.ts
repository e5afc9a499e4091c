import assert from "node:assert";
import { fileURLToPath } from "node:url";
import { chats } from "./boundary/chats.js";
import { orders } from "./boundary/orders.js";
import { reports } from "./boundary/reports.js";
import { traces } from "./boundary/traces.js";
import { type Payload, readersOf, VERSIONS, type Workload } from "./boundary/workload.js";
import type { Bench } from "./harness/bench.js";

const PROBE = fileURLToPath(new URL("./boundary/probe.js", import.meta.url));
const AJV_PROBE = fileURLToPath(new URL("./boundary/ajv-probe.js", import.meta.url));

export default async function (bench: Bench): Promise<void> {
  for (const workload of [reports, orders, traces, chats]) {
    const readers = Object.entries(readersOf(workload));
    const time = (title: string, input: unknown, isValid: boolean, timing = {}): Promise<unknown> => {
      const results = readers.map(([, read]) => read(input));
      assert.equal(results[0] !== undefined, isValid);
      for (const result of results) assert.equal(JSON.stringify(result)?.length, JSON.stringify(results[0])?.length);
      const contenders = Object.fromEntries(readers.map(([name, read]) => [name, () => read(input)]));
      return bench.functions(`Normalize ${workload.name} through three versions: ${title}`, contenders, timing);
    };

    const payload = payloadOf(workload, 1e3);
    await time("1 KB of text", textOf(workload, payload), true);
    await time("1 KB, already parsed", JSON.parse(textOf(workload, payload)), true);
    await time("1 KB of text, indented", textOf(workload, payload, 2), true);
    if (workload === orders) {
      const lines = payload.lines.map((line: Payload) => ({ ...line, price: line.price / 7 }));
      await time("1 KB of text, with prices of 17 digits", textOf(workload, { ...payload, lines }), true);
    }
    workload.spoil(payload);
    await time("1 KB of text, rejected in its last entry", textOf(workload, payload), false);
    // These come last: after so large a value, the Ajv chain is several times slower on small ones.
    await time("100 KB of text", textOf(workload, payloadOf(workload, 1e5)), true);
    if (!bench.quick) await time("10 MB of text", textOf(workload, payloadOf(workload, 1e7)), true, { rounds: 11 });
  }

  const probe = (...args: string[]) => ({ args: ["--max-old-space-size=256", PROBE, ...args] });
  await bench.processes("Hard input, from process start to the answer, with a heap of 256 MB", {
    "50,000 objects under uniqueItems": probe("unique", "50000"),
    "^(a+)+$ against 100,000 characters that nearly match": probe("pattern", "100000"),
    "a[ab]{20}b*c against a million random characters": probe("states", "1000000"),
    "Nested 100,000 deep": probe("deep", "100000"),
  });
  await bench.processes("From process start to the first artifact", {
    "1 contract": probe("registry", "1"),
    "200 contracts": probe("registry", "200"),
    "Ajv by hand, 1 schema": { args: [AJV_PROBE] },
    "node -e 0": { args: ["-e", "0"] },
  });
}

function payloadOf(workload: Workload, bytes: number): Payload {
  const bytesPerEntry = JSON.stringify(workload.make(1000)).length / 1000;
  return workload.make(Math.floor(bytes / bytesPerEntry));
}

/** Through bytes, so that the text is one flat string, as it is when it comes from a socket or a file. */
function textOf({ name }: Workload, payload: Payload, indent = 0): string {
  return Buffer.from(JSON.stringify({ type: name, schemaVersion: VERSIONS[0], payload }, null, indent)).toString();
}
