import { childAt, type Segment } from "../json/pointer.js";

/** Whether `path` is at or below `pattern`, in which `*` stands for any item or key. */
export function isWithin(path: readonly Segment[], pattern: readonly string[]): boolean {
  return pattern.length <= path.length && pattern.every((step, index) => step === "*" || step === String(path[index]));
}

/** Whether the value has anything at `pattern`. */
export function hasAnyAt(value: unknown, [step, ...rest]: readonly string[]): boolean {
  if (step === undefined) return value !== undefined;
  if (step !== "*") return hasAnyAt(childAt(value, step), rest);
  return typeof value === "object" && value !== null && Object.values(value).some((child) => hasAnyAt(child, rest));
}
