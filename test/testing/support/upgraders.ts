import { defineContract } from "../../../src/index.js";
import type { VersionDefinition } from "../../../src/runtime/definition.js";

export type Upgrade = NonNullable<VersionDefinition["upgrade"]>;

/** An old schema, the normalized one, the way between them, and whatever else the old version declares. */
export type Migration = [old: object, normalized: object, upgrade?: Upgrade, settings?: Partial<VersionDefinition>];

export function contractOf(...[schema, normalized, upgrade, settings]: Migration) {
  return defineContract({
    type: "thing",
    normalized,
    versions: { "1.0.0": { schema, upgrade, ...settings } as VersionDefinition },
  });
}
