import type { SourceLocation } from "../../schema/document.js";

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
