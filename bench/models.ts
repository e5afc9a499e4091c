import assert from "node:assert";
import { createRegistry, defineContract } from "schemaferry";
import { createVersionedEntity, defineVersion } from "verzod";
import { z } from "zod4";
import { chats } from "./boundary/chats.js";
import { orders } from "./boundary/orders.js";
import { reports } from "./boundary/reports.js";
import { traces } from "./boundary/traces.js";
import type { Payload, Workload } from "./boundary/workload.js";
import type { Bench } from "./harness/bench.js";

export default async function (bench: Bench): Promise<void> {
  for (const workload of [reports, orders, traces, chats]) {
    const { name, upgraders } = workload;
    const readers = readersOf(workload);
    const bytesPerEntry = JSON.stringify(workload.make(1000)).length / 1000;
    for (const [size, bytes] of Object.entries({ "1 KB": 1e3, "100 KB": 1e5 })) {
      const oldest = workload.make(Math.floor(bytes / bytesPerEntry));
      const payloads = { oldest: ["1", oldest], newest: ["3", upgraders[1](upgraders[0](oldest))] };
      for (const [age, [schemaVersion, payload]] of Object.entries(payloads)) {
        const text = Buffer.from(JSON.stringify({ type: name, schemaVersion, payload })).toString();
        const [ours, theirs] = readers.map(([, read]) => read(text));
        assert.ok(ours);
        assert.deepEqual(ours, theirs);
        const contenders = Object.fromEntries(readers.map(([label, read]) => [label, () => read(text)]));
        await bench.functions(`Zod models of ${name}: ${size} of text in the ${age} version`, contenders, {
          rounds: 15,
        });
      }
    }
  }
}

/** A contract and a verzod entity of the same three Zod 4 models. */
function readersOf({ name, schemas, upgraders }: Workload): [string, (text: string) => unknown][] {
  const [v1, v2, v3] = schemas.map((schema) => z.fromJSONSchema(schema)) as Payload;
  const versions = {
    1: { schema: v1, to: "2", upgrade: upgraders[0] },
    2: { schema: v2, to: "3", upgrade: upgraders[1] },
    3: { schema: v3 },
  };
  const registry = createRegistry([defineContract({ type: name, normalized: v3, versions })]);
  let version = 0;
  const entity = createVersionedEntity({
    latestVersion: 3,
    versionMap: {
      1: defineVersion({ initial: true, schema: v1 }),
      2: defineVersion({ initial: false, schema: v2, up: upgraders[0] }),
      3: defineVersion({ initial: false, schema: v3, up: upgraders[1] }),
    },
    getVersion: () => version,
  });
  const ours = (text: string): unknown => (registry.normalize(text) as Payload).value;
  const theirs = (text: string): unknown => {
    const artifact = JSON.parse(text);
    version = Number(artifact.schemaVersion);
    return (entity.safeParse(artifact.payload) as Payload).value;
  };
  return [
    ["schemaferry", ours],
    ["verzod", theirs],
  ];
}
