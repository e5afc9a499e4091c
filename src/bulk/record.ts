import { excerpt } from "../json/excerpt.js";
import { decode, isChecked, unchecked } from "../json/parse/decode.js";
import { LearningParser } from "../json/parse/learned/parser.js";
import { faultIn, PARSE_LIMITS, type ParseFailure, type ParseLimits } from "../json/parse.js";
import type { JsonValue } from "../json/value.js";
import type { Validator } from "../validate/validator.js";
import { type Cause, isCause, type Visitor, visitRecords } from "./input/records.js";
import type { Batch } from "./input/split.js";
import { Utf8Source } from "./input/utf8-source.js";
import type { Artifact, Locator } from "./locator.js";
import { type Path, repeatedOn, spanAt } from "./spans.js";

/** `visitRecords` has already held the record to its size limit. */
const TEXT_LIMITS = { ...PARSE_LIMITS, maxBytes: Number.POSITIVE_INFINITY };

const OPENS_JSON = /^\s*[{[]/;
/** A lone surrogate, unless it follows the backslash of an escape, where it is an error in any spelling. */
const HALF_PAIR = /\p{Surrogate}(?<=[^\\](?:\\\\)*.)/gu;

export function limitsOf({ contract }: Pick<Artifact, "contract">): ParseLimits {
  return { maxBytes: TEXT_LIMITS.maxBytes, maxDepth: (contract?.limits ?? TEXT_LIMITS).maxDepth };
}

/**
 * Parses records, and finds their artifacts. The rest of a record is only ever copied as it is, so it may hold repeated
 * keys and numbers of any length.
 */
export class RecordReader {
  readonly source = new Utf8Source();
  private readonly parser = new LearningParser(0);

  constructor(
    private readonly locator: Locator,
    private readonly maxBytes: number,
  ) {}

  each(batch: Batch, visit: Visitor<Artifact>): void {
    visitRecords(batch, this.maxBytes, (record, line, stored) =>
      visit(Buffer.isBuffer(record) ? this.read(record) : record, line, stored),
    );
  }

  /** Queues and logs often hold an artifact as a string, so one at the pointer is read as JSON. */
  private read(record: Buffer): Artifact | Cause {
    const { selection, takesStrings } = this.locator;
    const found = this.readAt(record, selection.pointer);
    if (isCause(found) || typeof found.value !== "string") return found;
    if (takesStrings || selection.pointer.length === 0 || !OPENS_JSON.test(found.value)) return found;
    const repeated = repeatedKey(found, [[]]);
    if (repeated !== undefined) return repeated;
    // UTF-8 cannot hold half a surrogate pair, but its escape means the same.
    const text = found.value.trim().replace(HALF_PAIR, (half) => JSON.stringify(half).slice(1, -1));
    const inner = this.readAt(Buffer.from(text), []);
    if (isCause(inner)) return { ...inner, message: `In the string at --pointer: ${inner.message}` };
    return { ...inner, holder: found };
  }

  private readAt(json: Buffer, pointer: Path): Artifact | Cause {
    const { parser, source } = this;
    const decoded =
      (parser.isReady(json.length) && parser.read(source.load(json), 0, json.length, TEXT_LIMITS.maxDepth)) ||
      decode(json.toString(), TEXT_LIMITS);
    if (!decoded.ok) return causeOf(decoded, json);
    const artifact = this.locator.locate(json, decoded, pointer);
    return artifact ?? { code: "missing_artifact", message: "The record has nothing at --pointer." };
  }
}

/** The usual case, in one pass: the payload is valid, and parsing lost nothing of the whole record. */
export function isSound(artifact: Artifact, validator: Validator): boolean {
  const { decoded, payload, isBare, layout } = artifact;
  const path = isBare ? [] : layout.payload.segments;
  return path !== undefined && validator.confirms(decoded, within(artifact, path), payload, limitsOf(artifact));
}

/** What parsing lost of the payload, or of the fields that lead to it. `prepare` may edit the payload's text first. */
export function inexactness(artifact: Artifact, prepare = (text: string) => text): Cause | undefined {
  const { layout, decoded, json } = artifact;
  const limits = limitsOf(artifact);
  if (isChecked(decoded, limits)) return undefined;

  const path = payloadPath(artifact) ?? [];
  const repeated = repeatedKey(artifact, [layout.type.segments, layout.version.segments, path]);
  if (repeated !== undefined) return repeated;
  const { start, end } = spanAt(json, within(artifact, path));
  const value = path.length === 0 ? artifact.value : artifact.payload;
  const alone = prepare(json.toString("utf8", start, end));
  const fault = faultIn(unchecked(value, alone), limits);
  if (fault === undefined) return undefined;
  // Blanks in place of what comes before the payload make the lines and columns those of the record.
  const blanks = json.toString("utf8", 0, start).replace(/[^\n]/g, " ");
  return causeOf(faultIn(unchecked(value, blanks + alone), limits) ?? fault, json);
}

/** A record is passed over for its type only if it names no second one. */
export function secondType(artifact: Artifact): Cause | undefined {
  return repeatedKey(artifact, [artifact.layout.type.segments]);
}

function repeatedKey(artifact: Artifact, paths: (Path | undefined)[]): Cause | undefined {
  if (isChecked(artifact.decoded, TEXT_LIMITS)) return undefined;
  const name = repeatedOn(
    artifact.json,
    paths.flatMap((path) => (path ? [within(artifact, path)] : [])),
  );
  if (name === undefined) return undefined;
  return { code: "duplicate_key", message: `The key ${JSON.stringify(excerpt(name))} is given twice.` };
}

/** A path in an artifact, from the root of its JSON. */
export function within({ pointer }: Artifact, path: Path): Path {
  return pointer.length === 0 ? path : [...pointer, ...path];
}

/** Where the payload stands in its artifact. A layout's function may give one that stands nowhere. */
export function payloadPath({ isBare, layout, value, payload }: Artifact): Path | undefined {
  return isBare ? [] : (layout.payload.segments ?? pathTo(payload, value, PARSE_LIMITS.maxDepth));
}

function pathTo(part: JsonValue, whole: JsonValue, room: number): string[] | undefined {
  if (typeof whole !== "object" || whole === null || room === 0) return undefined;
  if (whole === part) return [];
  for (const [key, child] of Object.entries(whole)) {
    const path = pathTo(part, child, room - 1);
    if (path !== undefined) return [key, ...path];
  }
  return undefined;
}

/** The parser counts lines from the start of the record, and a report from the start of the file. */
function causeOf({ code, path, message }: ParseFailure, json: Buffer): Cause {
  const place = json.includes("\n") ? "line $1 of the record, column $2" : "column $2";
  return {
    code,
    path: code === "invalid_json" ? "" : path,
    message: message.replace(/line (\d+), column (\d+)(?=\.?$)/, place),
  };
}
