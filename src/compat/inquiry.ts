export type { CompiledEvidence as Exhibit } from "./inclusion-check.js";
