import { formatLocation, type SourceLocation } from "../../schema/document.js";

export type TargetKind = "value" | "branch" | "property" | "bound";

/** Something in a schema that no artifact was found for, although nothing shows that there is none. */
export interface Gap {
  kind: TargetKind;
  /** In the artifact, with `*` for any item or map key. */
  path: string;
  /** Such as `value "low"`, `anyOf branch 2` or `maxLength 80`. */
  target: string;
  location: SourceLocation;
  reason: string;
}

/** What the directed pass visited. Targets that provably no valid artifact reaches are left out. */
export interface Coverage {
  /** Enum values; branches of unions and conditionals; optional properties, present and absent; bounds. */
  counts: Record<TargetKind, { covered: number; reachable: number }>;
  gaps: Gap[];
}

const NOUNS: Record<TargetKind, string> = {
  value: "enum values",
  branch: "branches",
  property: "optional-property states",
  bound: "bounds",
};

/** `3 of 3 enum values, 4 of 5 bounds`. */
export function describeCoverage({ counts }: Coverage): string {
  const parts = Object.entries(counts)
    .filter(([, { reachable }]) => reachable > 0)
    .map(([kind, { covered, reachable }]) => `${covered} of ${reachable} ${NOUNS[kind as TargetKind]}`);
  return parts.join(", ") || "the schema's one shape";
}

export function describeGap({ path, target, location, reason }: Gap): string {
  return `Not covered: ${target} at ${path || "the root"} (${formatLocation(location)}): ${reason}.`;
}
