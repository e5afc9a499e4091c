// What a workload of the boundary benchmark is, and the three readers that are made from one.
import { Ajv2020 } from "ajv/dist/2020.js";
import { createRegistry, defineContract } from "schemaferry";
import { createVersionedEntity, defineVersion } from "verzod";
import type { ZodType } from "zod";

// biome-ignore lint/suspicious/noExplicitAny: the same upgraders serve three differently typed libraries.
export type Payload = any;

export interface Workload {
  name: string;
  schemas: [object, object, object];
  /** The same three schemas, in zod. */
  zod: [ZodType, ZodType, ZodType];
  upgraders: [(payload: Payload) => Payload, (payload: Payload) => Payload];
  /** A payload of the first version, with so many entries. */
  make(entries: number): Payload;
  /** Makes the last entry invalid. */
  spoil(payload: Payload): void;
}

/** Gives the normalized value, or `undefined` for an artifact that it rejects. */
export type Reader = (input: unknown) => unknown;

export const VERSIONS = ["1.0.0", "2.0.0", "3.0.0"] as const;

export function closed(properties: Record<string, object>): object {
  return { type: "object", properties, required: Object.keys(properties), additionalProperties: false };
}

export function readersOf({ name, schemas, zod, upgraders }: Workload): Record<string, Reader> {
  const parse = (input: unknown): Payload => (typeof input === "string" ? JSON.parse(input) : input);

  const registry = createRegistry([
    defineContract({
      type: name,
      normalized: schemas[2],
      versions: {
        "1.0.0": { schema: schemas[0], to: "2.0.0", upgrade: upgraders[0] },
        "2.0.0": { schema: schemas[1], to: "3.0.0", upgrade: upgraders[1] },
        "3.0.0": { schema: schemas[2] },
      },
    }),
  ]);

  const ajv = new Ajv2020();
  const validators = schemas.map((schema) => ajv.compile(schema));

  // verzod finds the version in the value that it validates, and a variable spares it a copy of each payload.
  let version = 0;
  const entity = createVersionedEntity({
    latestVersion: 2,
    versionMap: {
      0: defineVersion({ initial: true, schema: zod[0] }),
      1: defineVersion({ initial: false, schema: zod[1], up: upgraders[0] }),
      2: defineVersion({ initial: false, schema: zod[2], up: upgraders[1] }),
    },
    getVersion: () => version,
  });

  return {
    schemaferry(input) {
      const result = registry.normalize(input);
      return result.ok ? result.value : undefined;
    },
    "Ajv by hand"(input) {
      const artifact = parse(input);
      let payload = artifact.payload;
      for (let index = VERSIONS.indexOf(artifact.schemaVersion); artifact.type === name; index++) {
        if (!validators[index]?.(payload)) break;
        if (index === 2) return payload;
        payload = upgraders[index]?.(payload);
      }
      return undefined;
    },
    verzod(input) {
      const artifact = parse(input);
      version = VERSIONS.indexOf(artifact.schemaVersion);
      const result = entity.safeParse(artifact.payload);
      return result.type === "ok" ? result.value : undefined;
    },
  };
}
