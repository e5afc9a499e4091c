import { hash } from "node:crypto";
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

/**
 * Git merges two branches' new lines unless they fall between the same two old ones. So a type's next line goes after
 * its last, and a new type or a waiver goes to one of this many blank lines, by a hash of its name.
 */
const SLOTS = 256;
const HEADER = `{"lockfileVersion":${FORMAT}}`;

/** The text of `lock`, made from its `earlier` text with as few edits as can be. */
export function formatLock(lock: Lock, earlier = HEADER): string {
  const kinds = Object.keys(KINDS) as (keyof Lock)[];
  const wanted = new Map(kinds.flatMap((kind) => lock[kind].map((entry) => [lineOf(kind, entry), entry as object])));
  const written = new Set<string>();
  const lines = earlier
    .trimEnd()
    .split(/\r\n?|\n/)
    .flatMap((text): { text: string; subject?: string }[] => {
      const entry = parseLine(text);
      if (entry === undefined || entry.lockfileVersion !== undefined) return [{ text: text.trim() }];
      const line = lineOf(kindOf(entry, Error), entry);
      return wanted.has(line) && written.add(line) ? [{ text, subject: subjectOf(entry) }] : [];
    });

  for (const [text, entry] of wanted) {
    if (written.has(text)) continue;
    const subject = subjectOf(entry);
    let place = lines.findLastIndex((line) => line.subject === subject);
    if (place < 0) {
      const blanks = (): number[] => lines.flatMap((line, index) => (line.text === "" ? index : []));
      // The closing line keeps editors from trimming the blank ones.
      if (blanks().length < SLOTS) lines.push(...Array(SLOTS).fill({ text: "" }), { text: HEADER });
      place = blanks().at(-1 - (hash("sha256", subject, "buffer").readUInt32BE() % SLOTS)) as number;
    }
    lines.splice(place + 1, 0, { text, subject });
  }
  return lines.map(({ text }) => `${text}\n`).join("");
}

/** The type or the finding that a line is about. */
function subjectOf(entry: object): string {
  const { released, retired, accepted } = entry as Partial<Release & Retirement & Waiver>;
  return accepted === undefined ? `type ${released ?? retired}` : accepted;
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
