/** `1.2.0`, `1.2`, `2`, `1-0-2` and `2025-06-18`. The first three may start with `v`. */
export type Spelling = "semver" | "major.minor" | "integer" | "schemaver" | "date";

export type VersionBump = "patch" | "minor" | "major";

/** A version is its text: `1.0` and `1.0.0` sort together, but neither stands for the other. */
export interface Version {
  readonly text: string;
  readonly spelling: Spelling;
  /** Most significant first. A date has one, such as 20250618, so that every new date is a major. */
  readonly numbers: readonly number[];
  readonly major: number;
}

export const SPELLING_EXAMPLES = "1.2.0, 1.2, 2, v2, 1-0-2 or 2025-06-18";

/** No leading zero, and few enough digits for a double. */
const NUMBER = String.raw`(?:0|[1-9]\d{0,14})`;
const DOTTED = new RegExp(String.raw`^v?${NUMBER}(?:\.${NUMBER}){0,2}$`);
const SCHEMAVER = new RegExp(`^${NUMBER}-${NUMBER}-${NUMBER}$`);
const DATE = /^\d{4}-\d\d-\d\d$/;
const DOTTED_SPELLINGS = ["integer", "major.minor", "semver"] as const;

export function parseVersion(text: string): Version | undefined {
  const version = (spelling: Spelling, digits: string[]): Version => {
    return { text, spelling, numbers: digits.map(Number), major: Number(digits[0]) };
  };
  if (DATE.test(text)) {
    return new Date(text).toJSON()?.startsWith(text) ? version("date", [text.replaceAll("-", "")]) : undefined;
  }
  if (SCHEMAVER.test(text)) return version("schemaver", text.split("-"));
  if (!DOTTED.test(text)) return undefined;
  const digits = text.replace("v", "").split(".");
  return version(DOTTED_SPELLINGS[digits.length - 1] as Spelling, digits);
}

/** Negative, zero or positive as `a` is older than, level with or newer than `b`. */
export function compareVersions(a: Version, b: Version): number {
  const place = firstDifference(a, b);
  return place === undefined ? 0 : (a.numbers[place] ?? 0) - (b.numbers[place] ?? 0);
}

/** The largest change that the step between two versions announces. SchemaVer's last number counts additions. */
export function bumpBetween(older: Version, newer: Version): VersionBump | "none" {
  const place = firstDifference(older, newer);
  if (place === undefined) return "none";
  if (place === 0) return "major";
  return place === 1 || newer.spelling === "schemaver" ? "minor" : "patch";
}

/** The least later version, in the same spelling, that announces `bump`. A date has none: its author gives it. */
export function nextVersion({ text, spelling, numbers }: Version, bump: VersionBump): string | undefined {
  if (spelling === "date") return undefined;
  const wanted = bump === "major" ? 0 : bump === "minor" && spelling !== "schemaver" ? 1 : 2;
  const place = Math.min(wanted, numbers.length - 1);
  const next = numbers.map((number, index) => (index < place ? number : index === place ? number + 1 : 0));
  return (text.startsWith("v") ? "v" : "") + next.join(spelling === "schemaver" ? "-" : ".");
}

function firstDifference(a: Version, b: Version): number | undefined {
  return [0, 1, 2].find((place) => (a.numbers[place] ?? 0) !== (b.numbers[place] ?? 0));
}
