// The scripts that people write: `node line-by-line.js ajv|verzod|replay INPUT [OUTPUT]`.
import { once } from "node:events";
import { createReadStream, createWriteStream } from "node:fs";
import { createInterface } from "node:readline";
import type { Payload } from "../boundary/workload.js";
import { WORKLOADS } from "./workloads.js";

type Step = (payload: Payload, version: number) => Payload;

const PEERS: Record<string, (workload: (typeof WORKLOADS)[number]) => Promise<Step>> = {
  async ajv({ schemas, upgraders }) {
    const ajv = new (await import("ajv")).Ajv();
    const validators = schemas.map((schema) => ajv.compile(schema));
    const step: Step = (payload, version) => {
      if (!validators[version]?.(payload)) throw new Error(ajv.errorsText(validators[version]?.errors));
      return version === 2 ? payload : step(upgraders[version]?.(payload), version + 1);
    };
    return step;
  },
  async verzod({ zod, upgraders }) {
    const { createVersionedEntity, defineVersion } = await import("verzod");
    let current = 0;
    const versionMap = {
      0: defineVersion({ initial: true, schema: zod[0] }),
      1: defineVersion({ initial: false, schema: zod[1], up: upgraders[0] }),
      2: defineVersion({ initial: false, schema: zod[2], up: upgraders[1] }),
    };
    const entity = createVersionedEntity({ latestVersion: 2, versionMap, getVersion: () => current });
    return (payload, version) => {
      current = version;
      const result = entity.safeParse(payload);
      if (result.type !== "ok") throw new Error(result.error.type);
      return result.value;
    };
  },
  async replay({ schemas }) {
    const valid = new (await import("ajv")).Ajv({ allErrors: true }).compile(schemas[2]);
    const causes = new Map<string, number>();
    process.on("exit", () => console.log(causes));
    return (payload) => {
      if (!valid(payload))
        for (const { schemaPath } of valid.errors ?? []) causes.set(schemaPath, (causes.get(schemaPath) ?? 0) + 1);
    };
  },
};

const [peer, input, outputFile] = process.argv.slice(2) as [string, string, string?];
const steps = new Map<string, Step | undefined>();
for (const workload of WORKLOADS) steps.set(workload.name, await PEERS[peer]?.(workload));

const output = outputFile === undefined ? undefined : createWriteStream(outputFile, { highWaterMark: 1 << 20 });
for await (const line of createInterface({ input: createReadStream(input), crlfDelay: Number.POSITIVE_INFINITY })) {
  const record = JSON.parse(line);
  record.payload = steps.get(record.type)?.(record.payload, Number.parseInt(record.schemaVersion, 10) - 1);
  record.schemaVersion = "3.0.0";
  if (output && !output.write(`${JSON.stringify(record)}\n`)) await once(output, "drain");
}
output?.end();
