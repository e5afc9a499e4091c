import { excerpt } from "../json/excerpt.js";
import { decode, isChecked, unchecked } from "../json/parse/decode.js";
import { LearningParser } from "../json/parse/learned/parser.js";
import { faultIn, PARSE_LIMITS, type ParseFailure, type ParseLimits } from "../json/parse.js";
import type { JsonValue } from "../json/value.js";
import type { Layout } from "../runtime/layout.js";
import type { Validator } from "../validate/validator.js";
import { oncePer } from "../view/once.js";
import type { Cause } from "./input/records.js";
import type { Artifact, Locator } from "./locator.js";
import { type Span, SpanFinder } from "./spans.js";

/** The splitter has already held the record to its size limit. */
const TEXT_LIMITS = { ...PARSE_LIMITS, maxBytes: Number.POSITIVE_INFINITY };

const WHOLE: readonly string[] = [];
const OPENS_JSON = /^\s*[{[]/;

export function limitsOf({ contract }: Pick<Artifact, "contract">): ParseLimits {
  return { maxBytes: TEXT_LIMITS.maxBytes, maxDepth: (contract?.limits ?? TEXT_LIMITS).maxDepth };
}

export function isCause(value: object): value is Cause {
  return "code" in value;
}

/**
 * Parses records, and finds what parsing lost of their artifacts. The rest of a record is only ever copied as text,
 * so it may hold repeated keys and numbers of any length.
 */
export class RecordReader {
  private readonly parser = new LearningParser();
  private readonly stringFinder: SpanFinder;

  constructor(private readonly locator: Locator) {
    this.stringFinder = new SpanFinder([locator.selection.pointer]);
  }

  /** Queues and logs often hold an artifact as a string, so one at the pointer is read as JSON. */
  read(text: string): Artifact | Cause {
    const { selection, takesStrings } = this.locator;
    const found = this.readAt(text, selection.pointer);
    if (isCause(found) || typeof found.value !== "string") return found;
    if (takesStrings || selection.pointer.length === 0 || !OPENS_JSON.test(found.value)) return found;
    const spans = this.stringFinder.find(text);
    if ("repeated" in spans) return repeatedKey(spans.repeated);
    const inner = this.readAt(found.value.trim(), WHOLE);
    return isCause(inner) ? { ...inner, message: `In the string at --pointer: ${inner.message}` } : inner;
  }

  /** The record `text`, with `json` in place of the JSON in the string that `read` found its artifact in. */
  replaceString(text: string, artifact: Artifact, json: string): string {
    if (json === artifact.text) return text;
    const [{ start, end }] = this.stringFinder.find(text) as [Span];
    const string = (JSON.parse(text.slice(start, end)) as string).replace(artifact.text, () => json);
    return text.slice(0, start) + JSON.stringify(string) + text.slice(end);
  }

  private readAt(text: string, pointer: readonly string[]): Artifact | Cause {
    const decoded = decode(text, TEXT_LIMITS, this.parser);
    if (!decoded.ok) return causeOf(decoded, text);
    const artifact = this.locator.locate(text, decoded, pointer);
    return artifact ?? { code: "missing_artifact", message: "The record has nothing at --pointer." };
  }

  /** The usual case, in one pass: the payload is valid, and parsing lost nothing of the whole record. */
  isSound(artifact: Artifact, validator: Validator): boolean {
    const { record, payload, isBare, layout, pointer } = artifact;
    const within = isBare ? [] : layout.payload.segments;
    if (within === undefined) return false;
    return validator.confirms(
      record,
      pointer.length === 0 ? within : [...pointer, ...within],
      payload,
      limitsOf(artifact),
    );
  }

  /** What parsing lost of the payload, or of the fields that lead to it. */
  inexactness(artifact: Artifact): Cause | undefined {
    const { layout, record, text, pointer } = artifact;
    const limits = limitsOf(artifact);
    if (isChecked(record, limits)) return undefined;

    const path = payloadPath(artifact) ?? [];
    const finder =
      path === layout.payload.segments ? envelopeFinder(pointer)(layout) : partFinder(pointer, layout, path);
    const spans = finder.find(text);
    if ("repeated" in spans) return repeatedKey(spans.repeated);
    const { start, end } = spans[0] as Span;
    const value = path.length === 0 ? artifact.value : artifact.payload;
    const alone = text.slice(start, end);
    const fault = faultIn(unchecked(value, alone), limits);
    if (fault === undefined) return undefined;
    // Blanks in place of what comes before the payload make the lines and columns those of the record.
    const blanks = text.slice(0, start).replace(/[^\n]/g, " ");
    return causeOf(faultIn(unchecked(value, blanks + alone), limits) ?? fault, text);
  }

  /** A record is passed over for its type only if it names no second one. */
  secondType({ record, text, pointer, layout }: Artifact): Cause | undefined {
    const spans = isChecked(record, TEXT_LIMITS) ? [] : labelFinder(pointer)(layout).find(text);
    return "repeated" in spans ? repeatedKey(spans.repeated) : undefined;
  }
}

type Path = readonly string[];

const labelFinder = oncePer((pointer: Path) => oncePer(({ type }: Layout) => finderOf(pointer, [type.segments])));
const envelopeFinder = oncePer((pointer: Path) =>
  oncePer((layout: Layout) => partFinder(pointer, layout, layout.payload.segments)),
);

function partFinder(pointer: Path, { type, version }: Layout, payload: Path | undefined): SpanFinder {
  return finderOf(pointer, [payload, type.segments, version.segments]);
}

function finderOf(pointer: Path, paths: (Path | undefined)[]): SpanFinder {
  return new SpanFinder(paths.map((path) => path && [...pointer, ...path]));
}

function repeatedKey(name: string): Cause {
  return { code: "duplicate_key", message: `The key ${JSON.stringify(excerpt(name))} is given twice.` };
}

/** Where the payload stands in its artifact. A layout's function may give one that stands nowhere. */
export function payloadPath({ isBare, layout, value, payload }: Artifact): readonly string[] | undefined {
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
function causeOf({ code, path, message }: ParseFailure, text: string): Cause {
  const place = text.includes("\n") ? "line $1 of the record, column $2" : "column $2";
  return {
    code,
    path: code === "invalid_json" ? "" : path,
    message: message.replace(/line (\d+), column (\d+)(?=\.?$)/, place),
  };
}
