import { isJsonObject } from "../../json/value.js";
import { SchemaError } from "../../schema/error.js";

// The lock file is JSON Lines. Each line is a fact that stands by itself, in any order and any number of times, and a
// change adds a line rather than editing one. So the union of two branches' lines is their correct merge.
// Every later format keeps the line that gives its number, which is how this reader knows to refuse it.

const FORMAT = 1;

export interface Release {
  released: string;
  version: string;
  digest: string;
}

export interface Retirement {
  retired: string;
  version: string;
  reason: string;
}

export interface Waiver {
  accepted: string;
  reason: string;
  /** The last day on which it holds, in UTC. */
  expires?: string;
}

export interface Lock {
  releases: Release[];
  retirements: Retirement[];
  waivers: Waiver[];
}

export const emptyLock = (): Lock => ({ releases: [], retirements: [], waivers: [] });

export const isFingerprint = (text: string): boolean => /^[\da-f]{12}$/.test(text);
export const isDay = (text: string): boolean =>
  /^\d{4}-\d\d-\d\d$/.test(text) && new Date(text).toJSON()?.startsWith(text) === true;
const isText = (text: string): boolean => text.trim() !== "";
const isDigest = (text: string): boolean => /^sha256:[\da-f]{64}$/.test(text);

/** Each kind of line, by its fields in the order in which they are written. The first names the kind. */
const KINDS: Record<keyof Lock, Record<string, (text: string) => boolean>> = {
  releases: { released: isText, version: isText, digest: isDigest },
  retirements: { retired: isText, version: isText, reason: isText },
  waivers: { accepted: isFingerprint, reason: isText, expires: isDay },
};

export function parseLock(text: string, file: string): Lock {
  const fail = (line: number, reason: string): SchemaError =>
    new SchemaError({ file, pointer: "", line, column: 1 }, reason);
  const lines = text
    .split(/\r\n?|\n/)
    .map((line, index) => ({ number: index + 1, text: line.trim() }))
    .filter((line) => line.text !== "")
    .map((line) => ({ ...line, entry: parseLine(line.text) }));

  const headers = lines.filter(({ entry }) => entry?.lockfileVersion !== undefined);
  for (const { number, entry } of headers) {
    const format = entry?.lockfileVersion;
    if (format === FORMAT) continue;
    if (typeof format !== "number" || format < FORMAT) throw fail(number, '"lockfileVersion" is not a known format');
    throw fail(number, `this lock file has the newer format ${format}; only ${FORMAT} is known. Upgrade schemaferry`);
  }

  const lock = emptyLock();
  const seen = new Map<string, { number: number; text: string }>();
  for (const { number, text, entry } of lines) {
    if (/^([<=>|])\1{6}/.test(text))
      throw fail(number, "a merge conflict. Keep both sides' lines and delete the marks");
    if (entry === undefined) throw fail(number, "each line must be one JSON object");
    if (entry.lockfileVersion !== undefined && Object.keys(entry).length === 1) continue;
    const kind = kindOf(entry, (reason) => fail(number, reason));
    const canonical = lineOf(kind, entry);
    const key = kind === "releases" ? JSON.stringify([entry.released, entry.version]) : canonical;
    const earlier = seen.get(key);
    if (earlier?.text === canonical) continue;
    if (earlier !== undefined) {
      const release = `${entry.released} ${entry.version}`;
      throw fail(
        number,
        `line ${earlier.number} freezes another schema as ${release}. Keep one, and renumber the other`,
      );
    }
    seen.set(key, { number, text: canonical });
    (lock[kind] as object[]).push(entry);
  }
  if (headers.length === 0)
    throw fail(1, `the line {"lockfileVersion":${FORMAT}} is missing. Restore the file from git`);
  return lock;
}

/** Sorted by type and by fingerprint, so that unrelated changes fall on lines that lie apart. */
export function formatLock(lock: Lock): string {
  const sections = (Object.keys(KINDS) as (keyof Lock)[]).map((kind) => {
    const subject = (entry: object): string => Reflect.get(entry, Object.keys(KINDS[kind])[0] as string);
    const entries: object[] = lock[kind];
    return entries
      .toSorted((a, b) => Number(subject(a) > subject(b)) - Number(subject(a) < subject(b)))
      .map((entry) => `${lineOf(kind, entry)}\n`)
      .join("");
  });
  return [`{"lockfileVersion":${FORMAT}}\n`, ...sections.filter((section) => section !== "")].join("\n");
}

function parseLine(text: string): Record<string, unknown> | undefined {
  try {
    const value: unknown = JSON.parse(text);
    return isJsonObject(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

function lineOf(kind: keyof Lock, entry: object): string {
  return JSON.stringify(entry, Object.keys(KINDS[kind]));
}

function kindOf(entry: Record<string, unknown>, fail: (reason: string) => Error): keyof Lock {
  const found = Object.entries(KINDS).find(([, fields]) => (Object.keys(fields)[0] as string) in entry);
  if (found === undefined) throw fail('a line must have "released", "retired" or "accepted"');
  const [kind, fields] = found;
  const stray = Object.keys(entry).find((name) => !Object.hasOwn(fields, name));
  if (stray !== undefined) throw fail(`unknown field ${JSON.stringify(stray)}`);
  for (const [name, isValid] of Object.entries(fields)) {
    const value = entry[name];
    if (value === undefined ? name === "expires" : typeof value === "string" && isValid(value)) continue;
    throw fail(`"${name}" is ${value === undefined ? "missing" : "not valid"}`);
  }
  return kind as keyof Lock;
}
