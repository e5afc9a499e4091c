import type { Issue } from "../validate/issue.js";

export type Checked<T> = { ok: true; value: T } | { ok: false; issues: readonly Issue[] };

/** A list of one issue. */
export function issue(code: string, message: string, path = ""): Issue[] {
  return [{ path, code, message }];
}

export function describeIssues(issues: readonly Issue[]): string {
  return issues.map(({ path, message }) => (path === "" ? message : `${path}: ${message}`)).join(" ");
}

/** Issues of a part, with their paths as seen from the whole. */
export function issuesUnder(pointer: string, issues: readonly Issue[]): Issue[] {
  return issues.map((issue) => ({ ...issue, path: pointer + issue.path }));
}

/** What a callback threw, as text. Anything can be thrown, even a value that throws when it is printed. */
export function messageOf(thrown: unknown): string {
  try {
    return String(thrown instanceof Error ? thrown.message : thrown);
  } catch {
    return "an error that cannot be printed";
  }
}
